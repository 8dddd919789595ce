"""Reports whose right answers are known: each made-up issue has words that no other uses."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from pipeline.records.article import Article
from pipeline.records.cluster import Cluster
from pipeline.records.quote import cite
from pipeline.records.report import ListedArticle, Report, Totals
from pipeline.records.topic import Topic
from pipeline.records.view import Member, View
from pipeline.records.window import Window
from store.reports import take_ticket
from store.topics import save_topic
from workers.publishing import publish

START = datetime(2024, 3, 1, 9, tzinfo=UTC)
NOW = START + timedelta(days=40)
TOPIC = Topic(name="port", query="port", window=Window(since=START.date()))


def article(number, *issues, day=0, source=None):
    """One sentence, on a line of its own, for each issue named. It starts with the issue."""
    chance = random.Random(number)
    lines = [
        " ".join([issue, *(f"{issue}x{chance.randrange(12)}" for _ in range(6)), "port", "today."])
        for issue in issues
    ]
    return Article(
        id=f"a{number}",
        text="\n".join(lines),
        title=f"Headline {number}",
        url=f"https://news.example/{number}",
        source=source or f"outlet{number % 7}.example",
        published=None if day is None else (START + timedelta(days=day)).date().isoformat(),
    )


def steady_news(issues=("dredging", "strike", "tariffs"), days=20):
    """Two articles a day. Earlier issues are in more of them."""
    return [
        article(number, *(issue for n, issue in enumerate(issues, 1) if number % n == 0), day=day)
        for day in range(days)
        for number in (2 * day, 2 * day + 1)
    ]


def report_of(articles, *, grouped=None, copy_of=None, left_out=()):
    """A view for each issue and a story for each day. `grouped` moves issues between views."""
    grouped, copy_of = grouped or {}, copy_of or {}
    by_id = {one.id: one for one in articles}
    sentences, days = defaultdict(list), defaultdict(list)
    for one in articles:
        days[one.day].append(one)
        start = 0
        for line in one.text.split("\n") if one.id not in copy_of else []:
            issue = line.split()[0]
            if issue not in left_out:
                sentences[grouped.get(issue, issue)].append(
                    Member(one.id, start, start + len(line))
                )
            start += len(line) + 1
    ranked = sorted(sentences.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    views = [_view(rank, *pair, by_id) for rank, pair in enumerate(ranked, 1)]
    stories = [_cluster(f"story-{day}", same, "all") for day, same in days.items() if len(same) > 1]
    themes = [_cluster("all", articles, None)] if articles else []
    listed = [
        ListedArticle(
            id=one.id,
            title=one.title,
            url=one.url,
            source=one.source,
            published=one.published,
            tone="neutral",
            copy_of=copy_of.get(one.id),
        )
        for one in articles
    ]
    totals = Totals(
        articles=len(articles), views=len(views), stories=len(stories), themes=len(themes)
    )
    return Report(articles=listed, views=views, stories=stories, themes=themes, totals=totals)


def publish_news(redis, articles, *, topic=TOPIC, now=NOW, **how):
    save_topic(redis, topic)
    ticket = take_ticket(redis, topic.name)
    return publish(redis, topic, report_of(articles, **how), articles, now, ticket)


def ids_by_label(report):
    return {view.label: view.id for view in report.views}


def _view(rank, issue, spans, articles):
    own = [articles[one] for one in dict.fromkeys(span.article for span in spans)]
    return View(
        id=f"provisional-{rank}",
        rank=rank,
        label=issue,
        cohesion=0.5,
        tone="neutral",
        tones={"positive": 0, "negative": 0, "neutral": len(spans)},
        reports=len(own),
        outlets=len({one.source for one in own}),
        share=len(own) / len(articles),
        quotes=[cite(articles[one.article], one.start, one.end, "neutral") for one in spans[:3]],
        sentences=spans,
    )


def _cluster(cluster_id, articles, theme):
    first = articles[0]
    return Cluster(
        id=cluster_id,
        label=first.title,
        articles=[one.id for one in articles],
        size=len(articles),
        cohesiveness=0.5,
        keywords=[line.split()[0] for line in first.text.split("\n")][:5],
        keyphrases=[],
        summary=[cite(first, 0, len(first.text.split("\n")[0]), "neutral")],
        theme=theme,
    )
