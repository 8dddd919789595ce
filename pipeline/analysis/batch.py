"""A report on the user's own clusters, where the text is too much to tokenise at once."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.analysis.build import find_views, reference_corpus
from pipeline.analysis.findings import Brief, Findings, FoundViews, article_tones
from pipeline.clean import usable_sentences
from pipeline.clusters.batch import describe_batch
from pipeline.clusters.reread import SLICE_CHARACTERS
from pipeline.clusters.sampling import batches, spread_over
from pipeline.records.article import Article
from pipeline.records.quote import Tone
from pipeline.text.corpus import build_corpus
from pipeline.tone import score_tones

# A whole corpus takes some 20 bytes a character.
_MOST_CHARACTERS = 100_000_000
# Enough for every issue that matters at this scale, in the memory that the texts leave free.
_SAMPLED_CHARACTERS = 20_000_000


def is_batch(brief: Brief) -> bool:
    return bool(brief.method.clusters_from) and _characters(brief) > _MOST_CHARACTERS


def build_batch(brief: Brief, reference: Sequence[Article]) -> Findings:
    """Every article gets its tone and cluster. Views come from an even sample."""
    originals, language = brief.folding.originals, brief.language
    sample = spread_over(originals, len(originals) * _SAMPLED_CHARACTERS // _characters(brief) + 1)
    return Findings(
        _tones(originals, language),
        _views(sample, brief),
        describe_batch(
            brief.folding, brief.method, language, reference_corpus(reference, language)
        ),
        sampled=len(sample),
    )


def _views(sample: list[Article], brief: Brief) -> FoundViews:
    corpus = build_corpus(sample, brief.language)
    sampled = replace(brief, folding=replace(brief.folding, originals=sample))
    return find_views(corpus, usable_sentences(corpus), score_tones(corpus), sampled)


def _tones(originals: list[Article], language: str) -> dict[str, Tone]:
    tones: dict[str, Tone] = {}
    for run in batches((len(article.text) for article in originals), SLICE_CHARACTERS):
        corpus = build_corpus(originals[run], language)
        tones |= article_tones(corpus, score_tones(corpus))
    return tones


def _characters(brief: Brief) -> int:
    return sum(len(article.text) for article in brief.folding.originals)
