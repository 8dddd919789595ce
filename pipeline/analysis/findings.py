"""What an analysis is asked, what it finds, and the report made of the two."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pipeline.clusters.batch import Batch
from pipeline.clusters.find import FoundClusters
from pipeline.copies import Folding
from pipeline.model import Model
from pipeline.query import parse_query, query_words
from pipeline.records.method import Method
from pipeline.records.quote import Quote, Tone
from pipeline.records.report import ListedArticle, Report, Totals
from pipeline.records.sweep import SweepRow
from pipeline.records.view import View
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones, tone_name
from pipeline.views.model import ViewModel


@dataclass(frozen=True)
class Brief:
    folding: Folding
    method: Method
    query: str
    language: str

    @property
    def query_words(self) -> Sequence[str]:
        return query_words(parse_query(self.query)) if self.query else []


@dataclass(frozen=True)
class FoundViews:
    views: list[View]
    outliers: list[Quote]
    sweep: list[SweepRow] = field(default_factory=list)
    model: ViewModel | None = None


@dataclass(frozen=True)
class Findings:
    # The tone of each original.
    tones: dict[str, Tone]
    views: FoundViews
    clusters: FoundClusters | Batch
    # Originals that came or went since the last build.
    changes: int = 0
    # How many originals the views come from, where that is not all of them.
    sampled: int | None = None


def article_tones(corpus: Corpus, tones: Tones) -> dict[str, Tone]:
    ids = (article.id for article in corpus.articles)
    return dict(zip(ids, map(tone_name, tones.articles.tolist()), strict=True))


def as_model(findings: Findings, brief: Brief) -> Model:
    return Model(
        method=brief.method,
        query=brief.query,
        language=brief.language,
        tones=findings.tones,
        changes=findings.changes,
        copies=brief.folding.index,
        views=findings.views.model,
        clusters=findings.clusters if isinstance(findings.clusters, FoundClusters) else None,
    )


def as_report(findings: Findings, brief: Brief) -> Report:
    folding, clusters = brief.folding, findings.clusters
    articles = folding.articles.values()
    return Report(
        method=brief.method.name,
        query=brief.query,
        language=brief.language,
        reviews=2 * sum(article.kind == "review" for article in articles) > len(articles),
        totals=Totals(
            articles=len(articles),
            copies=len(folding.copy_of),
            outlets=len({article.source for article in articles if article.source}),
            views=len(findings.views.views),
            stories=len(clusters.stories),
            themes=len(clusters.themes),
            sampled=findings.sampled,
        ),
        articles=[
            ListedArticle(
                id=article.id,
                title=article.title,
                url=article.url,
                source=article.source,
                published=article.published,
                tone=findings.tones[folding.copy_of.get(article.id, article.id)],
                copy_of=folding.copy_of.get(article.id),
            )
            for article in articles
        ],
        views=findings.views.views,
        outliers=findings.views.outliers,
        stories=clusters.stories,
        themes=clusters.themes,
        summary=clusters.summary,
        sweep=findings.views.sweep,
    )
