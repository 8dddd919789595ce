"""How a set of articles is analysed."""

from typing import Literal

from msgspec import Struct

from pipeline.errors import InputError

MethodName = Literal["default", "paper"]

# The paper compares every word of every pair of top sentences.
MAX_TOP_SENTENCES = 2000


class Method(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: MethodName = "default"
    # The paper's n. Unset, the paper's rule chooses it.
    top_sentences: int | None = None
    sweep: bool = False
    # A column that holds clusters the user already has.
    clusters_from: str | None = None
    # A file of articles against which key words are scored.
    reference: str | None = None
    # A sentence-transformer's name or folder, in place of the static embeddings.
    sentence_model: str | None = None
    # An ISO 639-1 code. Unset, it is detected.
    language: str | None = None

    def __post_init__(self) -> None:
        if self.name != "paper" and (self.sweep or self.top_sentences is not None):
            raise InputError("--sweep and --top-sentences need --method paper")
        if self.top_sentences is not None and not 2 <= self.top_sentences <= MAX_TOP_SENTENCES:
            raise InputError(f"--top-sentences must be from 2 to {MAX_TOP_SENTENCES}")
