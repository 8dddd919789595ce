"""Edited copies of real articles, and different articles of one story, beside datasketch."""

import random
import re
from collections.abc import Callable, Sequence

import msgspec
from datasketch import MinHash, MinHashLSH

from benchmarks.corpora import as_articles, read_rows, read_tasks
from benchmarks.measure import cpu_seconds, print_table
from pipeline.copies import fold_copies
from pipeline.records.article import Article

Fold = Callable[[Sequence[Article]], dict[str, str]]
Edit = Callable[[str], str]

_EDITED = 400
_TIMED = 2000
_QUOTATION_WORDS = 200


def newsviews_copies(articles: Sequence[Article]) -> dict[str, str]:
    return fold_copies(articles).copy_of


def datasketch_copies(articles: Sequence[Article]) -> dict[str, str]:
    """128 permutations of 5-word shingles, with LSH at a Jaccard similarity of a half."""
    index, copy_of = MinHashLSH(threshold=0.5, num_perm=128), {}
    blank = MinHash(num_perm=128)
    for article in articles:
        words = re.findall(r"\w+", article.text.lower())
        sketch = blank.copy()
        sketch.update_batch([" ".join(words[at : at + 5]).encode() for at in range(len(words) - 4)])
        if matches := index.query(sketch):
            copy_of[article.id] = min(matches)
        else:
            index.insert(article.id, sketch)
    return copy_of


def edits(spare: Sequence[Article]) -> dict[str, list[Edit]]:
    """Added paragraphs come from the spare articles."""
    chance = random.Random(0)
    paragraphs = [line for other in spare for line in other.text.split("\n") if len(line) > 150]

    def headline(text: str) -> str:
        return f"{chance.choice(spare).title}\n\n{text}"

    def trim(kept: float) -> Edit:
        return lambda text: text[: max(int(len(text) * kept), 400)]

    def add(count: int) -> Edit:
        def added(text: str) -> str:
            parts = text.split("\n\n")
            for paragraph in chance.sample(paragraphs, count):
                parts.insert(chance.randint(0, len(parts)), paragraph)
            return "\n\n".join(parts)

        return added

    def requote(text: str) -> str:
        return text.translate(str.maketrans('“”"‘’', "«»'''"))

    return {
        "New headline, other quote marks": [headline, requote],
        "Last 30% cut": [trim(0.7)],
        "Last 75% cut": [trim(0.25)],
        "Three paragraphs added": [add(3)],
        "All: 30% cut, two added": [trim(0.7), add(2), headline, requote],
        "All, heavy: 50% cut, four added": [trim(0.5), add(4), headline, requote],
    }


def folded_share(fold: Fold, originals: Sequence[Article], steps: Sequence[Edit]) -> float:
    copies = []
    for original in originals:
        text = original.text
        for step in steps:
            text = step(text)
        copies.append(Article(id=f"copy of {original.id}", text=text))
    copy_of = fold([*originals, *copies])
    right = (
        copy_of.get(copy.id) == copy_of.get(original.id, original.id)
        for original, copy in zip(originals, copies, strict=True)
    )
    return sum(right) / len(originals)


def sharing_a_quotation(articles: Sequence[Article], spare: Sequence[Article]) -> list[Article]:
    """Each pair of articles, cut to 150 words of their own, quotes one longer passage."""
    quoting = []
    for place, article in enumerate(articles):
        passage = " ".join(re.findall(r"\w+", spare[place // 2].text)[:_QUOTATION_WORDS])
        own = article.text.split()
        text = f"{' '.join(own[:75])}\n\n“{passage}”\n\n{' '.join(own[75:150])}"
        quoting.append(msgspec.structs.replace(article, text=text))
    return quoting


def main() -> None:
    news = as_articles(read_rows("scale/news-10k"))
    originals, spare = news[:_EDITED], news[-_EDITED:]
    folds = (newsviews_copies, datasketch_copies)
    header = ("newsviews", "datasketch")

    rows = [
        (name, *(folded_share(fold, originals, edits(spare)[name]) for fold in folds))
        for name in edits(spare)
    ]
    print_table("Copies: share folded under their original", ("Edit", *header), rows)

    different = {
        "Articles of one story": list(map(as_articles, read_tasks("stories/roundups").values())),
        "Short reports that share a quotation": [sharing_a_quotation(originals, spare)],
    }
    rows = [
        (name, *(sum(map(len, map(fold, sets))) / sum(map(len, sets)) for fold in folds))
        for name, sets in different.items()
    ]
    print_table("Different articles: share folded", ("Set", *header), rows)

    ours, theirs = (cpu_seconds(lambda fold=fold: fold(news[:_TIMED]), 2) for fold in folds)
    speeds = [(round(_TIMED / ours), round(_TIMED / theirs), theirs / ours)]
    print_table("Copies: articles a CPU-second", (*header, "Ratio"), speeds)


if __name__ == "__main__":
    main()
