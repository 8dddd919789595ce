"""The compiled WordNet, made on first use and kept in the cache folder."""

import zipfile
import zlib
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from pipeline.errors import ServiceError
from pipeline.models.cache import cache_folder
from pipeline.models.wordnet.compiler import PARTS_OF_SPEECH, WordNetArrays, compile_wordnet
from pipeline.models.wordnet.files import download_wordnet, installed_wordnet

# Change the number whenever the arrays change their meaning.
_FILE_NAME = "wordnet-1.npz"


class WordNet:
    def __init__(self, arrays: WordNetArrays) -> None:
        self.arrays = arrays
        entries = arrays.entries.tobytes().decode().split("\n")
        self._numbers = {entry: number for number, entry in enumerate(entries)}

    def senses(self, word: str) -> list[int]:
        """The noun and verb synsets of a lower-case word's lemmas, as NLTK's `synsets` has them."""
        entries = []
        for part in PARTS_OF_SPEECH:
            entries += [f"{part} {word}", f"{part}!{word}"]
            if entries[-1] not in self._numbers:
                entries += [
                    f"{part} {word.removesuffix(ending)}{replacement}"
                    for ending, replacement in WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS[part]
                    if word.endswith(ending)
                ]
        offsets, senses = self.arrays.sense_offsets, self.arrays.senses
        found = (self._numbers[entry] for entry in entries if entry in self._numbers)
        return sorted({int(it) for at in found for it in senses[offsets[at] : offsets[at + 1]]})

    def lineage(self, synset: int) -> list[tuple[int, int]]:
        """Each ancestor with the length of the path to it, the most specific last."""
        arrays = self.arrays
        own = slice(*arrays.ancestor_offsets[synset : synset + 2])
        return list(zip(arrays.ancestors[own].tolist(), arrays.lengths[own].tolist(), strict=True))


def load_wordnet() -> WordNet:
    return _load(cache_folder() / _FILE_NAME)


@cache
def _load(path: Path) -> WordNet:
    try:
        if not path.exists():
            _compile_once(path)
        with np.load(path) as stored:
            return WordNet(WordNetArrays(**stored))
    except (OSError, EOFError, ValueError, zipfile.BadZipFile) as error:
        raise ServiceError(f"cannot keep WordNet in {path}: {error}") from error


def _compile_once(path: Path) -> None:
    """Of several processes, one compiles and the rest wait. None sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            return
        folder = installed_wordnet() or download_wordnet()
        try:
            arrays = compile_wordnet(folder)
        except (OSError, LookupError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise ServiceError(f"WordNet's files are damaged or incomplete: {error}") from error
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, **arrays._asdict())
        unfinished.replace(path)
