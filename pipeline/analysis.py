"""From articles to a report."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.clean import usable_sentences
from pipeline.clusters.find import find_clusters
from pipeline.copies import Folding, fold_copies
from pipeline.model import Model, decode_model, encode_model
from pipeline.query import parse_query, query_words
from pipeline.records.article import Article, publication_order
from pipeline.records.method import Method
from pipeline.records.report import ListedArticle, Report, Totals
from pipeline.text.corpus import build_corpus
from pipeline.text.language import detect_language
from pipeline.tone import score_tones, tone_name
from pipeline.views.mine import mine_views

__all__ = ["Analysis", "Model", "analyze", "decode_model", "encode_model"]


class Analysis(NamedTuple):
    report: Report
    model: Model


def analyze(
    articles: Sequence[Article],
    method: Method = Method(),
    *,
    query: str = "",
    reference: Sequence[Article] = (),
    previous: Model | None = None,
) -> Analysis:
    folding = fold_copies(articles, exact_only=method.name == "paper")
    language = method.language or detect_language(folding.originals)
    corpus = build_corpus(folding.originals, language)
    usable, tones = usable_sentences(corpus), score_tones(corpus)
    words = query_words(parse_query(query)) if query else []
    views = mine_views(corpus, usable, tones, folding, words, method)
    references = (
        build_corpus(sorted(reference, key=publication_order), language) if reference else None
    )
    clusters = find_clusters(corpus, usable, tones, folding, method, references)
    tone_of = dict(
        zip((a.id for a in corpus.articles), map(tone_name, tones.articles), strict=True)
    )
    model = Model(
        method=method,
        query=query,
        language=language,
        tones=tone_of,
        copies=folding.index,
        views=views.model,
        clusters=clusters.model,
    )
    report = Report(
        method=method.name,
        query=query,
        language=language,
        reviews=2 * sum(article.kind == "review" for article in articles) > len(articles),
        totals=Totals(
            articles=len(folding.articles),
            copies=len(folding.copy_of),
            outlets=len({article.source for article in articles if article.source}),
            views=len(views.views),
            stories=len(clusters.stories),
            themes=len(clusters.themes),
        ),
        articles=_listed(folding, model),
        views=views.views,
        outliers=views.outliers,
        stories=clusters.stories,
        themes=clusters.themes,
        summary=clusters.summary,
    )
    return Analysis(report, model)


def _listed(folding: Folding, model: Model) -> list[ListedArticle]:
    """A copy has its original's tone."""
    return [
        ListedArticle(
            id=article.id,
            title=article.title,
            url=article.url,
            source=article.source,
            published=article.published,
            tone=model.tones[folding.copy_of.get(article.id, article.id)],
            copy_of=folding.copy_of.get(article.id),
        )
        for article in folding.articles.values()
    ]
