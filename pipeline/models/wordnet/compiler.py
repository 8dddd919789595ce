"""WordNet's database files (see wndb(5)) as the arrays that Wu-Palmer similarity needs.

Depths, path lengths and ties follow NLTK's `wup_similarity`, so that the results are equal.
"""

from collections.abc import Iterator
from importlib.resources.abc import Traversable
from typing import NamedTuple

import numpy as np

from pipeline.arrays import IntArray, offsets_of

PARTS_OF_SPEECH = {"n": "noun", "v": "verb"}
# Verbs have no single root, so NLTK puts this one above them all.
_VERB_ROOT, _VERB_ROOT_NAME = 0, "*ROOT*"
_HYPERNYM_POINTERS = ("@", "@i")


class WordNetArrays(NamedTuple):
    """Synsets are known by their number."""

    # "n dog" for a lemma and "n!geese" for an irregular form, in UTF-8, one a line.
    entries: IntArray
    # Entry e has the synsets `senses[sense_offsets[e]:sense_offsets[e + 1]]`.
    sense_offsets: IntArray
    senses: IntArray
    # Likewise each synset's ancestors, itself among them, and the length of the path to each.
    # Of those that two synsets share, the last listed is their lowest common subsumer.
    ancestor_offsets: IntArray
    ancestors: IntArray
    lengths: IntArray
    # For each synset, how many lie on the longest path from it to a root.
    depths: IntArray


class _Synset(NamedTuple):
    name: str
    parents: list[int]
    is_verb: bool


def compile_wordnet(folder: Traversable) -> WordNetArrays:
    entries: dict[str, list[int]] = {}
    synsets = [_Synset(_VERB_ROOT_NAME, [], is_verb=False)]
    for part in PARTS_OF_SPEECH:
        _read_part(folder, part, entries, synsets)
    lineages = _lineages(synsets)
    return WordNetArrays(
        np.frombuffer("\n".join(entries).encode(), np.uint8),
        offsets_of(list(map(len, entries.values()))),
        np.array([sense for senses in entries.values() for sense in senses], np.int32),
        offsets_of(list(map(len, lineages))),
        np.array([ancestor for lineage in lineages for ancestor in lineage], np.int32),
        np.array([length for lineage in lineages for length in lineage.values()], np.int8),
        np.array([_depth(synsets, (number,)) for number in range(len(synsets))], np.int8),
    )


def _read_part(
    folder: Traversable, part: str, entries: dict[str, list[int]], synsets: list[_Synset]
) -> None:
    """Adds the entries and synsets of one part of speech."""
    name = PARTS_OF_SPEECH[part]
    records = list(_records(folder / f"data.{name}"))
    numbers = {fields[0]: number for number, fields in enumerate(records, len(synsets))}
    senses = {
        fields[0]: [numbers[offset] for offset in fields[-int(fields[2]) :]]
        for fields in _records(folder / f"index.{name}")
    }
    for fields in records:
        lemma, count_at = fields[4].lower(), 4 + 2 * int(fields[3], 16)
        pointers = range(count_at + 1, count_at + 1 + 4 * int(fields[count_at]), 4)
        parents = [numbers[fields[at + 1]] for at in pointers if fields[at] in _HYPERNYM_POINTERS]
        sense = senses[lemma].index(numbers[fields[0]]) + 1
        synsets.append(_Synset(f"{lemma}.{part}.{sense:02}", parents, is_verb=part == "v"))
    # Words are looked up one at a time, so compounds such as "hot_dog" are never asked for.
    entries |= {f"{part} {lemma}": own for lemma, own in senses.items() if "_" not in lemma}
    for form, *lemmas in _records(folder / f"{name}.exc"):
        entries[f"{part}!{form}"] = [sense for lemma in lemmas for sense in senses.get(lemma, ())]


def _records(file: Traversable) -> Iterator[list[str]]:
    """The fields of each line, without the licence at the top and the glosses."""
    lines = file.read_text("utf-8").splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _lineages(synsets: list[_Synset]) -> list[dict[int, int]]:
    """For each synset, the path length to each ancestor, from the least preferred to the most."""
    steps = [_steps_up(synsets, number) for number in range(len(synsets))]
    root_steps = [
        min((count for above, count in own.items() if not synsets[above].parents), default=0)
        for own in steps
    ]
    lineages = []
    for number, own in enumerate(steps):
        # The shortest path to an ancestor may climb past it by another branch and come down.
        lengths = {
            ancestor: min(own[top] + down for top, down in steps[ancestor].items())
            for ancestor in own
        }
        if synsets[number].is_verb:
            lengths[_VERB_ROOT] = max(own.values()) + 1
        # The deepest is preferred, then the synset itself, then the first by name.
        best_first = sorted((-root_steps[it], it != number, synsets[it].name, it) for it in lengths)
        lineages.append({ancestor: lengths[ancestor] for *_, ancestor in reversed(best_first)})
    return lineages


def _steps_up(synsets: list[_Synset], start: int) -> dict[int, int]:
    steps, queue = {start: 0}, [start]
    for number in queue:
        for parent in synsets[number].parents:
            if parent not in steps:
                steps[parent] = steps[number] + 1
                queue.append(parent)
    return steps


def _depth(synsets: list[_Synset], path: tuple[int, ...]) -> int:
    """Some editions have a loop among the verbs, so a path never revisits a synset."""
    parents = (parent for parent in synsets[path[-1]].parents if parent not in path)
    return max((_depth(synsets, (*path, parent)) for parent in parents), default=len(path))
