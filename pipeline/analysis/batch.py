"""A report on the user's own clusters, where the text is too much to tokenise at once."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.analysis.build import find_views, reference_corpus
from pipeline.analysis.findings import Brief, Findings, FoundViews
from pipeline.clean import usable_sentences
from pipeline.clusters.batch import describe_batch
from pipeline.clusters.sampling import spread_over
from pipeline.records.article import Article
from pipeline.records.method import Method
from pipeline.text.corpus import build_corpus
from pipeline.tone import score_tones

# A whole corpus takes some 20 bytes a character.
_MOST_CHARACTERS = 100_000_000
# Enough for every issue that matters at this scale, in the memory that the texts leave free.
_SAMPLED_CHARACTERS = 10_000_000


def is_batch(articles: Sequence[Article], method: Method) -> bool:
    return bool(method.clusters_from) and _characters(articles) > _MOST_CHARACTERS


def build_batch(brief: Brief, reference: Sequence[Article]) -> Findings:
    """Every article gets its tone and cluster. Views come from an even sample."""
    originals, language = brief.folding.originals, brief.language
    sample = spread_over(
        originals, len(originals) * _SAMPLED_CHARACTERS // _characters(originals) + 1
    )
    views = _views(sample, brief)
    batch = describe_batch(
        brief.folding, brief.method, language, reference_corpus(reference, language)
    )
    sampled = len(sample) if len(sample) < len(originals) else None
    return Findings(batch.tones, views, batch, sampled=sampled)


def _views(sample: list[Article], brief: Brief) -> FoundViews:
    corpus = build_corpus(sample, brief.language)
    sampled = replace(brief, folding=replace(brief.folding, originals=sample))
    return find_views(corpus, usable_sentences(corpus), score_tones(corpus), sampled)


def _characters(articles: Sequence[Article]) -> int:
    return sum(len(article.text) for article in articles)
