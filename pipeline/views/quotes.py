"""The few sentences that stand for a view."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pipeline.records.article import Article
from pipeline.records.quote import Quote, Tone
from pipeline.views.members import Members

QUOTES = 4
# Quotes are chosen from the best sentence of this many articles, and the best few of each side.
CANDIDATES = 8
CANDIDATES_A_SIDE = 3
# A side is quoted when it has this share of the sentences that take one.
HEARD_SHARE = 0.1
# Fewer quotes are better than one with less than this share of the first one's worth.
LEAST_WORTH = 0.25
# Two quotes repeat one another when the shorter shares this much of its words.
REPEAT_SHARE = 0.6
SAME_ARTICLE_WORTH = 0.5

# A rough stand-in for terms that needs no corpus: the first letters of the longer words.
_WORD_START = re.compile(r"\b\w{4,6}")


@dataclass(slots=True, eq=False)
class _Candidate:
    quote: Quote
    voice: str
    words: frozenset[str]
    # It falls as quotes like this one are chosen.
    worth: float


def choose_quotes(members: Members, articles: Mapping[str, Article]) -> list[Quote]:
    """The best sentence, each side's best, and then the best that add a voice and new words."""
    unheard = _sides(members)
    candidates = _candidates(members, articles, both_sides=bool(unheard))
    least_worth = LEAST_WORTH * candidates[0].worth
    chosen: list[_Candidate] = []
    while len(chosen) < QUOTES:
        owed = [each for each in candidates if chosen and each.quote.tone in unheard]
        options = owed or [each for each in candidates if each.worth >= least_worth or not chosen]
        if not options:
            break
        voices = {each.voice for each in chosen}
        best = max(options, key=lambda each: (each.voice not in voices, each.worth))
        chosen.append(best)
        unheard.discard(best.quote.tone)
        candidates = _after(best, candidates, unheard)
    return [each.quote for each in sorted(chosen, key=lambda each: -each.worth)]


def _candidates(
    members: Members, articles: Mapping[str, Article], *, both_sides: bool
) -> list[_Candidate]:
    """Best first. A quote must be more typical of its view than a mere member."""
    worths = members.merits.astype(np.float32) * members.fits
    order = np.argsort(-worths, kind="stable")
    # The best sentences of one long article would leave no choice of voice.
    _, firsts = np.unique(members.articles[order], return_index=True)
    rows = [*order[:QUOTES], *order[np.sort(firsts)[:CANDIDATES]]]
    for side in (1, -1) if both_sides else ():
        rows.extend(order[members.tones[order] == side][:CANDIDATES_A_SIDE])
    candidates = []
    for row in dict.fromkeys(rows):
        quote = members.quote(row, articles)
        words = frozenset(_WORD_START.findall(quote.text.lower()) or [quote.text.lower()])
        voice = articles[quote.article].voice
        candidates.append(_Candidate(quote, voice, words, float(worths[row])))
    return candidates


def _after(
    chosen: _Candidate, candidates: list[_Candidate], unheard: set[Tone]
) -> list[_Candidate]:
    """Those that still add something. "Not good" repeats the words of "good", but not its side."""
    left = []
    for other in candidates:
        shared = len(other.words & chosen.words) / min(len(other.words), len(chosen.words))
        if other is not chosen and (shared < REPEAT_SHARE or other.quote.tone in unheard):
            other.worth *= (1 - shared) ** 0.5
            if other.quote.article == chosen.quote.article:
                other.worth *= SAME_ARTICLE_WORTH
            left.append(other)
    return left


def _sides(members: Members) -> set[Tone]:
    """Praise and complaint, where the view has both."""
    praise, complaint = int((members.tones > 0).sum()), int((members.tones < 0).sum())
    heard = min(praise, complaint) >= max(HEARD_SHARE * (praise + complaint), 1)
    return {"positive", "negative"} if heard else set()
