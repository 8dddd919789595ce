"""Sorts articles into originals and the copies folded under them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from pipeline.copies.candidates import find_candidates
from pipeline.copies.index import SHORT_WORDS, CopyIndex, sketch_text, text_digest
from pipeline.copies.overlap import passages_of, same_writing
from pipeline.records.article import Article, publication_order

# A much-copied text is compared again and again, so the latest few stay hashed.
_TEXTS_AT_HAND = 256


@dataclass(frozen=True)
class Folding:
    # In publication order, as are `articles` and each list of `copies`.
    originals: list[Article]
    # Originals and copies, by id.
    articles: dict[str, Article]
    # From a copy's id to its original's.
    copy_of: dict[str, str]
    # By the original's id. An original with no copies has no entry.
    copies: dict[str, list[Article]]
    index: CopyIndex


def fold_copies(
    articles: Iterable[Article], *, exact_only: bool = False, previous: CopyIndex | None = None
) -> Folding:
    """`articles` is the whole current set. `previous` saves time and never changes the result.

    A copy joins one original. Originals never merge, so a digest cannot tie two reports together.
    """
    ordered = sorted(articles, key=publication_order)
    texts = _Texts([article.text for article in ordered], previous or CopyIndex())
    candidates = find_candidates(ordered, texts.sketches)
    repeats = texts.same_wording if exact_only else texts.same_writing
    sources = (
        next((ordered[other] for other in candidates.get(place, ()) if repeats(other, place)), None)
        for place in range(len(ordered))
    )
    return _fold(ordered, sources, texts.index)


def fold_identical(articles: Iterable[Article]) -> Folding:
    """Only texts that are the same to the letter. It needs no memory beyond the articles'."""
    ordered = sorted(articles, key=publication_order)
    first_with: dict[str, Article] = {}

    def source_of(article: Article) -> Article | None:
        first = first_with.setdefault(article.text, article)
        return None if first is article or len(article.text.split()) < SHORT_WORDS else first

    return _fold(ordered, map(source_of, ordered), CopyIndex())


def _fold(ordered: list[Article], sources: Iterable[Article | None], index: CopyIndex) -> Folding:
    """`sources` has, for each article, the earlier one that it repeats."""
    originals = []
    copy_of: dict[str, str] = {}
    copies: dict[str, list[Article]] = {}
    for article, source in zip(ordered, sources, strict=True):
        if source:
            copy_of[article.id] = copy_of.get(source.id, source.id)
            copies.setdefault(copy_of[article.id], []).append(article)
        else:
            originals.append(article)
    return Folding(originals, {article.id: article for article in ordered}, copy_of, copies, index)


class _Texts:
    """Compares texts by their place, and builds an index of only what was needed."""

    def __init__(self, texts: list[str], previous: CopyIndex) -> None:
        self._texts = texts
        self._known_verdicts = previous.verdicts
        self._digests = list(map(text_digest, texts))
        self._passages = lru_cache(_TEXTS_AT_HAND)(passages_of)
        distinct_texts = dict(zip(self._digests, texts, strict=True))
        self.index = CopyIndex(
            {
                digest: previous.sketches.get(digest) or sketch_text(text)
                for digest, text in distinct_texts.items()
            }
        )
        self.sketches = [self.index.sketches[digest] for digest in self._digests]

    def same_wording(self, first: int, second: int) -> bool:
        return self.sketches[first].wording == self.sketches[second].wording

    def same_writing(self, first: int, second: int) -> bool:
        if self.same_wording(first, second):
            return True
        pair = self._digests[first] + self._digests[second]
        verdict = self._known_verdicts.get(pair)
        if verdict is None:
            passages = (self._passages(self._texts[place]) for place in (first, second))
            verdict = same_writing(*passages)
        self.index.verdicts[pair] = verdict
        return verdict
