"""The few sentences that stand for a view."""

import re
from collections.abc import Mapping

import numpy as np

from pipeline.arrays import IntArray
from pipeline.records.article import Article
from pipeline.records.quote import Quote
from pipeline.views.members import Members

QUOTES = 4
# The best of each tone are considered, so that a minority is heard.
CANDIDATES_A_TONE = 8
# A side is quoted when it has this share of the sentences that take one.
HEARD_SHARE = 0.1
# Fewer quotes are better than one with less than this share of the first one's merit.
LEAST_MERIT = 0.4
# Two quotes repeat one another when the shorter shares this much of its words.
REPEAT_SHARE = 0.6


def choose_quotes(members: Members, articles: Mapping[str, Article]) -> list[Quote]:
    """The best sentence, then each side's best, then the best that add a voice and new words."""
    order = np.argsort(-members.merits, kind="stable")
    rows = np.concatenate(
        [order[members.tones[order] == tone][:CANDIDATES_A_TONE] for tone in (1, -1, 0)]
    )
    merits = {members.quote(row, articles): float(members.merits[row]) for row in rows}
    words = {quote: long_words(quote.text) for quote in merits}
    floor = LEAST_MERIT * max(merits.values())
    unheard = _sides(members.tones)
    chosen: list[Quote] = []
    while merits and len(chosen) < QUOTES:
        owed = [quote for quote in merits if chosen and quote.tone in unheard]
        options = owed or [quote for quote in merits if merits[quote] >= floor]
        voices = {articles[quote.article].voice for quote in chosen}
        fresh = [quote for quote in options if articles[quote.article].voice not in voices]
        if not options:
            break
        best = max(fresh or options, key=merits.__getitem__)
        chosen.append(best)
        unheard.discard(best.tone)
        del merits[best]
        for quote in list(merits):
            shared = overlap(words[quote], words[best])
            merits[quote] *= (1 - shared) ** 0.5 * (0.5 if quote.article == best.article else 1)
            if shared >= REPEAT_SHARE and quote.tone not in unheard:
                del merits[quote]
    return chosen


def long_words(text: str) -> frozenset[str]:
    """A rough stand-in for terms that needs no corpus: the first letters of the longer words."""
    words = re.findall(r"\w+", text.lower())
    return frozenset([word[:6] for word in words if len(word) > 3] or words)


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / max(min(len(first), len(second)), 1)


def _sides(tones: IntArray) -> set[str]:
    """Praise and complaint, where the view has both."""
    praise, complaint = int((tones > 0).sum()), int((tones < 0).sum())
    heard = min(praise, complaint) >= max(HEARD_SHARE * (praise + complaint), 1)
    return {"positive", "negative"} if heard else set()
