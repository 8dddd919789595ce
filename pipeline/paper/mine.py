"""The paper's algorithm 1, from cleaned sentences to ranked views."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pipeline.arrays import BoolArray
from pipeline.copies import Folding
from pipeline.models.wordnet.compiled import load_wordnet
from pipeline.paper.grouping import group_sentences
from pipeline.paper.importance import Importance
from pipeline.paper.similarity import sentence_similarities
from pipeline.paper.sweep import CHOICES, SWEEP, choose_top_sentences, sweep_row
from pipeline.records.method import Method
from pipeline.records.quote import Quote, cite
from pipeline.records.sweep import SweepRow
from pipeline.records.view import View
from pipeline.text.corpus import Corpus
from pipeline.tone import Tones, tone_name
from pipeline.views.describe import describe_views


class PaperViews(NamedTuple):
    views: list[View]
    outliers: list[Quote]
    # Empty unless the method asks for the sweep.
    sweep: list[SweepRow]


def mine_paper_views(
    corpus: Corpus,
    usable: BoolArray,
    tones: Tones,
    folding: Folding,
    query_words: Sequence[str],
    method: Method,
) -> PaperViews:
    sizes = {method.top_sentences} if method.top_sentences else {*CHOICES}
    sizes.update(SWEEP if method.sweep else ())
    importance = Importance(corpus, usable)
    top = importance.top_sentences(max(sizes))
    if not len(top):
        return PaperViews([], [], [])
    wordnet = load_wordnet() if corpus.language == "en" else None
    similarities = sentence_similarities(list(map(importance.terms, top.tolist())), wordnet)

    groupings = {size: group_sentences(similarities[:size, :size]) for size in sorted(sizes)}
    rows = [sweep_row(size, grouping) for size, grouping in groupings.items()]
    chosen = method.top_sentences or choose_top_sentences(rows)
    views, cohesions, outliers = groupings[chosen]
    members = [top[view] for view in views]
    return PaperViews(
        describe_views(corpus, members, cohesions, tones, folding, query_words),
        [_quote(corpus, tones, sentence) for sentence in top[outliers].tolist()],
        [replace(row, chosen=row.top_sentences == chosen) for row in rows if method.sweep],
    )


def _quote(corpus: Corpus, tones: Tones, sentence: int) -> Quote:
    start, end = int(corpus.starts[sentence]), int(corpus.ends[sentence])
    return cite(corpus.article_of(sentence), start, end, tone_name(tones.sentences[sentence]))
