"""The paper's similarity matrix from compiled arrays, beside a plain loop over NLTK."""

import io
import tempfile
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from benchmarks.corpora import as_articles, read_tasks
from benchmarks.measure import cpu_seconds, print_table
from pipeline.arrays import FloatArray
from pipeline.clean import usable_sentences
from pipeline.models.wordnet.compiled import load_wordnet
from pipeline.models.wordnet.compiler import compile_wordnet
from pipeline.models.wordnet.files import download_wordnet, installed_wordnet
from pipeline.paper.importance import Importance, Term
from pipeline.paper.similarity import sentence_similarities
from pipeline.text.corpus import build_corpus

_LEXICOGRAPHER_FILES = 45


class _Reader(WordNetCorpusReader):
    """Debian ships neither `lexnames` nor `index.sense`, and similarity needs neither."""

    def open(self, file: str):
        if file == "lexnames":
            return io.StringIO("".join(f"{n} unnamed 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def nltk_wordnet(scratch: Path) -> WordNetCorpusReader:
    """NLTK's reader over a copy of the database, since it reads only within its data path."""
    for file in (installed_wordnet() or download_wordnet()).iterdir():
        if file.is_file():
            (scratch / file.name).write_bytes(file.read_bytes())
    nltk.data.path.append(str(scratch))
    with warnings.catch_warnings(action="ignore"):
        return _Reader(str(scratch), None)


def nltk_word_similarity(wordnet: WordNetCorpusReader, first: str, second: str) -> float:
    scores = (
        one.wup_similarity(other)
        for part in "nv"
        for one in wordnet.synsets(first, part)
        for other in wordnet.synsets(second, part)
    )
    return max(scores, default=0.0)


def nltk_similarities(
    sentences: Sequence[Sequence[Term]], wordnet: WordNetCorpusReader
) -> FloatArray:
    @cache
    def match(term: Term, other: Term) -> float:
        if term.stem == other.stem:
            return 1.0
        return nltk_word_similarity(wordnet, term.word, other.word)

    def one_way(terms: Sequence[Term], others: Sequence[Term]) -> float:
        weighted = sum(term.idf * max(match(term, other) for other in others) for term in terms)
        return weighted / sum(term.idf for term in terms)

    return np.array([[(one_way(a, b) + one_way(b, a)) / 2 for b in sentences] for a in sentences])


def main() -> None:
    corpus = build_corpus(as_articles(read_tasks("topics/search-terms")["ebola"]), "en")
    importance = Importance(corpus, usable_sentences(corpus))
    sentences = list(map(importance.terms, importance.top_sentences(35).tolist()))
    compiled, matrices = load_wordnet(), []
    ours = cpu_seconds(lambda: matrices.append(sentence_similarities(sentences, compiled)))
    with tempfile.TemporaryDirectory() as scratch:
        reader = nltk_wordnet(Path(scratch))
        theirs = cpu_seconds(lambda: matrices.append(nltk_similarities(sentences, reader)))
        compiling = cpu_seconds(lambda: compile_wordnet(Path(scratch)))
    difference = np.abs(matrices[0] - matrices[1]).max()
    print_table(
        "Similarity of the top 35 sentences of `ebola`, CPU seconds with WordNet loaded",
        ("newsviews", "NLTK loop", "Ratio", "Largest difference", "Compiling, once"),
        [(ours, theirs, round(theirs / ours), f"{difference:.0e}", compiling)],
    )


if __name__ == "__main__":
    main()
