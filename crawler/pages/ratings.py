"""Ratings as people write them: 4, 4,5, 8/10, "4 out of 5 stars" or ★★★★☆."""

import re
from functools import lru_cache

_NUMBER = r"\d{1,6}(?:[.,]\d+)?(?:e[-+]?0?\d)?"
_RATING = re.compile(
    rf"(?:rated\s)?(?P<value>[-+]?{_NUMBER})\s*(?:[^\W\d]+\s)??"
    rf"(?:(?:/|out of|of|von|sur|de)\s*(?P<best>{_NUMBER}))?[^\d]*",
    re.IGNORECASE,
)
_STARS = re.compile(r"([★⭐*]+)☆*")
# The scale that schema.org assumes where a page names none.
_USUAL_BEST = 5
_MAX_RATING_LENGTH = 60


@lru_cache(maxsize=256)
def parse_rating(text: str) -> float | None:
    """A rating that names its scale is brought to five stars. Any other stays as it is."""
    text = " ".join(text.replace("\ufe0f", "").split())
    if stars := _STARS.fullmatch(text):
        return float(len(stars[1]))
    found = _RATING.fullmatch(text) if len(text) <= _MAX_RATING_LENGTH else None
    if not found:
        return None
    value, best = (float((found[part] or "0").replace(",", ".")) for part in ("value", "best"))
    return out_of_five(value, best) if best else value


def out_of_five(value: float, best: float) -> float:
    return round(value * _USUAL_BEST / best, 2)
