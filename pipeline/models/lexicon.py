"""VADER's English words, each rated by people from -4 to 4 (Hutto and Gilbert 2014)."""

from functools import cache
from importlib.resources import files


@cache
def word_valences() -> dict[str, float]:
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8").splitlines()
    return {word: float(valence) for word, valence, *_ in (line.split("\t") for line in lines)}
