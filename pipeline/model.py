"""What one analysis hands to the next, so that a refresh only works on what is new."""

from typing import Any

import msgspec
import numpy as np
from msgspec import Struct, msgpack
from scipy.sparse import csr_array

from pipeline.clusters.find import FoundClusters
from pipeline.copies import CopyIndex
from pipeline.records.method import Method
from pipeline.records.quote import Tone
from pipeline.views.model import ViewModel

# Raise this when a stored model would mean something else. Topics then rebuild from their articles.
VERSION = 1


class Model(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    method: Method
    query: str
    language: str
    # The tone of each original that has been analysed.
    tones: dict[str, Tone]
    # Originals that came or went since the last build.
    changes: int = 0
    copies: CopyIndex
    # Without these there is no update, as for the paper's method or a huge batch.
    views: ViewModel | None = None
    clusters: FoundClusters | None = None


def encode_model(model: Model) -> bytes:
    return msgpack.encode(model, enc_hook=_encode_array)


def decode_model(data: bytes) -> Model | None:
    """None for a model from another version. It holds nothing that a build cannot make again."""
    try:
        model = msgpack.decode(data, type=Model, dec_hook=_decode_array)
    except msgspec.DecodeError:
        return None
    return model if model.version == VERSION else None


def _encode_array(array: Any) -> object:
    if isinstance(array, csr_array):
        return array.data, array.indices, array.indptr, array.shape
    if isinstance(array, np.generic):
        return array.item()
    return array.dtype.str, array.shape, array.tobytes()


def _decode_array(kind: type, fields: Any) -> object:
    if kind is csr_array:
        *parts, shape = fields
        return csr_array(tuple(_decode_array(np.ndarray, part) for part in parts), tuple(shape))
    dtype, shape, data = fields
    return np.frombuffer(data, dtype).reshape(shape).copy()
