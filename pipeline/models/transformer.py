"""A sentence-transformer, in place of the static embeddings. It is an optional extra."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from pipeline.arrays import FloatArray
from pipeline.errors import InputError, ServiceError

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer


def embed_sentences(texts: Sequence[str], model: str) -> FloatArray:
    """One row a text. `model` is a name on the Hugging Face hub, or a folder."""
    return np.asarray(_load(model).encode(list(texts), show_progress_bar=False), np.float32)


@cache
def _load(model: str) -> "SentenceTransformer":
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise InputError(
            "a sentence model needs an extra: pip install 'newsviews[transformers]'"
        ) from error
    try:
        return SentenceTransformer(model)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise ServiceError(f"cannot load the sentence model {model!r}: {cause}") from error
