"""Invented pages, built from parts."""

import json

URL = "https://www.harbour-post.example/news/ferry-strike-ends"
TITLE = "Ferry strike ends after nine days"
STORY = [
    "Ferries to the outer islands will run again on Monday, after crews voted to accept an offer "
    "that raises pay by four per cent and limits night shifts to three in a row.",
    "The strike had emptied shop shelves on Skerry, where the only grocer rationed milk and the "
    "school closed because two of its three teachers live on the mainland.",
    "The harbour board said that season tickets would be extended by nine days, and that freight "
    "would go first until the backlog of some two hundred containers is cleared.",
    "Union officials called the deal a beginning, and warned that the older of the two ships "
    "still needs repairs that the board has put off for three winters.",
]
TEXT = "\n\n".join(STORY)
MENU = '<nav><a href="/">Home</a> <a href="/news">News</a> <a href="/sport">Sport</a></nav>'
FOOTER = "<footer><p>© 2021 Harbour Post Ltd. All rights are reserved, everywhere.</p></footer>"
PUBLISHED = '<meta property="article:published_time" content="2021-03-04T09:30:00Z">'


def paragraphs(texts=STORY):
    return "".join(f"<p>{text}</p>" for text in texts)


def story(inside=None, top=""):
    return f"<article><h1>{TITLE}</h1>{top}{paragraphs() if inside is None else inside}</article>"


def page(main=None, head="", title=TITLE, language="en"):
    return (
        f'<!doctype html><html lang="{language}"><head><title>{title}</title>{head}</head>'
        f"<body>{MENU}{story() if main is None else main}{FOOTER}</body></html>"
    )


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def teasers(form, count=6):
    return "".join(
        form.format(
            link=f"/news/other-{number}",
            headline=f"Council debates plan number {number} for the quay",
            teaser=f"Residents of ward {number} packed the hall on Tuesday to hear what the new "
            "scheme would mean for parking, for the fish market and for their own rates.",
        )
        for number in range(count)
    )
