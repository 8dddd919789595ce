"""Made-up stand-ins for the search services, with the caps and date filters that they document."""

import json
import re
from email.utils import format_datetime
from html import escape
from urllib.parse import quote

from tests.crawler.stand_in import Answer, rss


def gdelt(site, stories):
    def route(request):
        start, end = request.query["startdatetime"], request.query["enddatetime"]
        if start < "20170101000000":
            return "Invalid query start date."
        hits = [each for each in stories if start <= f"{each.moment:%Y%m%d%H%M%S}" <= end]
        articles = [
            {"url": site.url + each.path, "title": each.title, "seendate": "20990101T000000Z"}
            for each in hits[: min(int(request.query["maxrecords"]), 250)]
        ]
        return json.dumps({"articles": articles} if articles else {})

    return {"/api/v2/doc/doc": route}


def bing_news(site, stories):
    def item(story):
        link = f"http://www.bing.com/news/apiclick.aspx?tid=1&url={quote(site.url + story.path)}"
        return f"<item><title>{story.title}</title><link>{escape(link)}</link></item>"

    def route(request):
        # Past the end, it repeats its last page.
        first = min(int(request.query["first"]) - 1, max(len(stories) - 1, 0) // 10 * 10)
        return rss(map(item, stories[first : first + 10]))

    return {"/news/search": route}


def google_news(site, stories):
    def item(story):
        return (
            f"<item><title>{story.title} - The Herald</title>"
            f"<link>https://news.google.com/rss/articles/CBM{story.slug}?oc=5</link>"
            f"<pubDate>{format_datetime(story.moment)}</pubDate>"
            f'<source url="{site.url}">The Herald</source></item>'
        )

    def route(request):
        after, before = re.search(r"after:(\S+) before:(\S+)", request.query["q"]).groups()
        return rss([item(each) for each in stories if after < each.day < before][:100])

    return {"/rss/search": route}


def arxiv(site, stories):
    def entry(story):
        return (
            f"<entry><id>http://arxiv.org/abs/{story.slug}v2</id><title>{story.title}</title>"
            f"<summary>{story.text}</summary><published>{story.day}T12:00:00Z</published>"
            "<author><name>A. Author</name></author></entry>"
        )

    def route(request):
        first, last = re.search(r"\[(\d{12}) TO (\d{12})]", request.query["search_query"]).groups()
        hits = [each for each in stories if first <= f"{each.moment:%Y%m%d%H%M}" <= last]
        page = hits[int(request.query["start"]) :][: min(int(request.query["max_results"]), 2000)]
        return arxiv_feed(len(hits), map(entry, page))

    return {"/api/query": route}


def arxiv_feed(total, entries=()):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:o="http://a9.com/-/spec/opensearch/1.1/">'
        f"<o:totalResults>{total}</o:totalResults>{''.join(entries)}</feed>"
    )


def europepmc(site, stories):
    def route(request):
        first, last = re.search(r"FIRST_PDATE:\[(\S+) TO (\S+)]", request.query["query"]).groups()
        hits = [each for each in stories if first <= each.day <= last]
        page, cursor = _page(
            hits, request.query["cursorMark"], min(int(request.query["pageSize"]), 1000)
        )
        papers = [
            {
                "id": each.slug,
                "source": "MED",
                "title": each.title,
                "abstractText": f"<h4>Background</h4>{each.text}",
                "firstPublicationDate": each.day,
            }
            for each in page
        ]
        return json.dumps(
            {"hitCount": len(hits), "nextCursorMark": cursor, "resultList": {"result": papers}}
        )

    return {"/europepmc/webservices/rest/search": route}


def openalex(site, stories):
    def work(story):
        index = {}
        for place, word in enumerate(story.text.split()):
            index.setdefault(word, []).append(place)
        return {
            "id": f"https://openalex.org/W{story.slug}",
            "title": story.title,
            "publication_date": story.day,
            "abstract_inverted_index": index,
        }

    def route(request):
        filters = dict(each.split(":", 1) for each in request.query["filter"].split(","))
        first, last = filters["from_publication_date"], filters["to_publication_date"]
        hits = [each for each in stories if first <= each.day <= last]
        page, cursor = _page(
            hits, request.query["cursor"], min(int(request.query["per-page"]), 200)
        )
        return json.dumps(
            {"meta": {"count": len(hits), "next_cursor": cursor}, "results": list(map(work, page))}
        )

    return {"/works": route}


def wordpress(site, stories):
    def route(request):
        after, before = request.query["after"], request.query["before"]
        hits = [each for each in stories if after < f"{each.day}T12:00:00" < before]
        size, number = min(int(request.query["per_page"]), 100), int(request.query["page"])
        page = hits[(number - 1) * size :][:size]
        if number > 1 and not page:
            return Answer('{"code":"rest_post_invalid_page_number"}', 400)
        posts = [
            {
                "link": site.url + each.path,
                "date_gmt": f"{each.day}T12:00:00",
                "title": {"rendered": each.title},
                "content": {"rendered": each.body},
            }
            for each in page
        ]
        return Answer(json.dumps(posts), headers={"X-WP-Total": len(hits)})

    link = f'<{site.url}/wp-json/>; rel="https://api.w.org/"'
    return {"/": Answer("<html></html>", headers={"Link": link}), "/wp-json/wp/v2/posts": route}


def sitemap(site, stories, *, news=False):
    def entry(story):
        stated = (
            f"<n:news><n:publication_date>{story.day}</n:publication_date>"
            f"<n:title>{story.title}</n:title></n:news>"
        )
        dates = stated if news else f"<lastmod>{story.day}</lastmod>"
        return f"<url><loc>{site.url}{story.path}</loc>{dates if story.day else ''}</url>"

    return (
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" '
        f'xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">'
        f"{''.join(map(entry, stories))}</urlset>"
    )


def _page(hits, cursor, size):
    start = 0 if cursor == "*" else int(cursor.removeprefix("A+/="))
    # The signs show whether the cursor is escaped on its way back.
    return hits[start : start + size], f"A+/={start + size}"
