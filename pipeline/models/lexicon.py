"""How good or bad an English word is, from -4 to 4.

The ratings are VADER's, made by people (Hutto and Gilbert 2014). They were made for social
media, so a few model-labelled lists adapt them to news and reviews.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from pipeline.arrays import FloatArray
from pipeline.models.embeddings import embed_words

# Everyday verdicts that VADER lacks.
_PRAISE = """
accurate affordable attentive authentic courteous cozy crisp dependable durable effortless
exceptional flawless flavorful gripping handy incredible informative insightful intuitive
knowledgeable memorable phenomenal reasonable refreshing reliable responsive seamless sleek
smooth smoothly spacious speedy spotless stellar sturdy tasty unbeatable versatile worthwhile
"""
_COMPLAINT = """
bland buggy clunky corrupt corruption cramped crashed crashes deadly defective dismal expensive
filthy flimsy glitch glitchy greasy inaccurate inattentive inedible junk laggy lackluster mediocre
misleading outdated overcooked overpriced overrated pricey refund ripoff shabby shoddy slow
sluggish smelly soggy stale subpar tasteless unhelpful unreliable unresponsive unusable
"""
# About what VADER gives "good" and "poor".
_VERDICT = 2.0
# In their commonest use these judge nothing: "a number of", "health care", "the party".
_NEUTRAL = """
asset assets care credit defense energy intelligence interest interests justice kind matter
number original parties party play played playing plays please pretty security share shared
shares sure treasury united value well yes
"""
_GOOD = """good great excellent wonderful fantastic perfect best superb pleasant enjoyable reliable
recommend love beautiful impressive comfortable helpful successful"""
_BAD = """bad poor terrible awful horrible worst useless disappointing unpleasant annoying
unreliable avoid hate ugly mediocre broken rude failed"""


@cache
def rated_words() -> dict[str, float]:
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8").splitlines()
    return {
        **dict.fromkeys(_PRAISE.split(), _VERDICT),
        **dict.fromkeys(_COMPLAINT.split(), -_VERDICT),
        **{word: float(rating) for word, rating, *_ in (line.split("\t") for line in lines)},
        **dict.fromkeys(_NEUTRAL.split(), 0.0),
    }


def leanings(vectors: FloatArray) -> FloatArray:
    """From -1 to 1: how far each word's embedding points from bad words towards good ones."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    cosines: FloatArray = vectors @ _good_direction() / lengths
    return cosines


@cache
def _good_direction() -> FloatArray:
    good, bad = (embed_words(words.split()).mean(axis=0) for words in (_GOOD, _BAD))
    direction: FloatArray = (good - bad) / np.linalg.norm(good - bad)
    return direction
