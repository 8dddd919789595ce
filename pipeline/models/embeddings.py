"""WordLlama's static token vectors, read straight from its files.

Importing the package itself takes most of a second and reconfigures logging.
"""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from pipeline.arrays import FloatArray, offsets_of

# The tokenizer marks the start of a word with this character.
_WORD_START = "▁"
# Longer runs of letters are data, not words, and their first part stands for them.
_LONGEST_WORD = 64


def embed_words(words: Sequence[str]) -> FloatArray:
    """One float32 row a word: the sum of its pieces' vectors. Longer rows mean more."""
    tokenize = _tokenizer().model.tokenize
    pieces = [tokenize(_WORD_START + word[:_LONGEST_WORD]) for word in words]
    ids = np.array([piece.id for word in pieces for piece in word], dtype=np.int32)
    table = _piece_vectors()
    offsets = offsets_of([len(word) for word in pieces])
    counts = csr_array((np.ones(len(ids), np.float32), ids, offsets), (len(words), len(table)))
    vectors: FloatArray = counts @ table
    return vectors


@cache
def _piece_vectors() -> FloatArray:
    weights = load_file(_package_folder() / "weights" / "l2_supercat_256.safetensors")
    return weights["embedding.weight"].astype(np.float32)


@cache
def _tokenizer() -> Tokenizer:
    path = _package_folder() / "tokenizers" / "l2_supercat_tokenizer_config.json"
    return Tokenizer.from_file(str(path))


def _package_folder() -> Path:
    spec = find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("wordllama")
    return Path(spec.origin).parent
