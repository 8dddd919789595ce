import pytest

from pipeline.records.article import Article
from pipeline.records.cluster import Cluster
from pipeline.records.coverage import Coverage, Gap, Receipt
from pipeline.records.quote import cite
from pipeline.records.report import ListedArticle, Report, Totals
from pipeline.records.view import Member, View

MARKUP = "<script>alert(1)</script> ![x](http://127.0.0.1:9/x.png) \x1b[31m"


@pytest.fixture
def articles():
    return [
        Article(
            id="a",
            title=f"Fares {MARKUP}",
            text=f"Fares rise again. The crew was kind {MARKUP}.",
            url="https://harbour.example/a (1)",
            source="harbour.example",
            published="2014-10-03T09:00:00Z",
            columns={"branch": "=1+1", "tone": "curt", "change": "-5.5"},
        ),
        Article(id="b", text="Fares will double.", url="javascript:alert(1)", source=MARKUP),
        Article(id="copy", text="FARES WILL DOUBLE!!", source="wire.example"),
        Article(id="alone", text="@SUM(A1) Nothing much."),
    ]


@pytest.fixture
def report(articles):
    a, b, *_ = articles

    def view(id, rank, label, places):
        quotes = [cite(article, start, end, tone) for article, start, end, tone in places]
        return View(
            id=id,
            rank=rank,
            label=label,
            cohesion=0.5,
            tone="mixed",
            tones={"positive": 1, "negative": 1},
            reports=4,
            outlets=61,
            share=0.25,
            quotes=quotes,
            sentences=[Member(one.article, one.start, one.end, one.tone) for one in quotes],
        )

    summary = [cite(a, 18, len(a.text), "positive")]
    gap = Gap(since="2014-10-01", until="2014-10-02", reason="capped at 250 results")
    return Report(
        query="ferry",
        totals=Totals(articles=4, copies=1, outlets=3, views=2, themes=1),
        articles=[
            ListedArticle(
                id=each.id,
                title=each.title,
                url=each.url,
                source=each.source,
                published=each.published,
                tone="neutral",
                copy_of="b" if each.id == "copy" else None,
            )
            for each in articles
        ],
        views=[
            view("v1", 1, "rising fares", [(a, 0, 17, "negative"), (b, 0, 18, "negative")]),
            view("v2", 2, f"=crew {MARKUP}", [(a, 18, len(a.text), "positive")]),
        ],
        summary=summary,
        themes=[
            Cluster(
                id="t1",
                label="fares | prices",
                articles=["a", "b", "copy"],
                size=3,
                cohesiveness=0.42,
                keywords=["fares", "crew"],
                keyphrases=["fares rise"],
                summary=summary,
            )
        ],
        coverage=Coverage(
            complete=False,
            collectors=[
                Receipt(name="gdelt", found=6, analysed=3, folded=1, blocked=2, gaps=[gap])
            ],
        ),
    )
