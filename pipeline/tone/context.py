"""How the words around a word change what it says: negation, contrast, emphasis and idiom."""

import numpy as np

from pipeline.arrays import BoolArray, FloatArray, IntArray
from pipeline.tone.wording import Wording

_NEGATORS = """aint ain't aren't arent barely can't cannot cant couldn't couldnt didn't didnt
doesn't doesnt don't dont hadn't hardly hasn't haven't havent isn't isnt neither never no nobody
none nor not nothing nowhere scarcely shouldn't wasn't wasnt weren't without won't wont wouldn't
wouldnt"""
_CLAUSE_ENDS = ". , ; : ! ? ( ) — – … and although because but except however though while yet"
_CONTRASTS = "but however"
_CONCESSIONS = "although despite though"
_SUPPOSITIONS = "if unless whether wish"
_EMPHASES = "absolutely deeply extremely highly incredibly really so totally truly utterly very"
# Pairs that do not mean what their words mean. A negator in one negates nothing.
_IDIOMS = {
    0.0: "not only, not just, no doubt, without doubt, no matter, nothing but, or not, as well",
    2.0: """can't wait, can't beat, cannot beat, to none, a must, top notch, works well,
        very well, well made, well done, nothing short, never better, be happier, be better""",
    -2.0: """tested positive, tests positive, test positive, testing positive, stopped working,
        stay away, rip off, money back, fell apart, let down, at best, should have""",
}
_NEGATED_WORDS = 8
# "Not great" is milder than "terrible", and "not bad" than "good".
_NEGATED = -0.7
# What a reviewer misses was usually wanted: "it does not start". A reporter may only be denying.
_NEGATOR_IN_OPINION, _NEGATOR_IN_REPORT = -1.2, -0.5
# The speaker's point comes after "but", and outside the clause that "although" opens.
_CONCEDED, _INSISTED = 0.5, 1.5
_SUPPOSED = 0.5
_EMPHASISED = 1.4
# "Too sweet" is a complaint, however good sweetness is.
_EXCESS_VALENCE = -1.5


def in_context(valences: FloatArray, wording: Wording, opinions: BoolArray) -> FloatArray:
    """Each token's valence, given its word's alone and which sentences are in opinions."""
    valences = valences.copy()
    in_idiom = np.zeros(len(valences), np.bool_)
    for valence, idioms in _IDIOMS.items():
        firsts = wording.pairs(idioms)
        valences[firsts], valences[firsts + 1] = 0, valence
        in_idiom[firsts] = in_idiom[firsts + 1] = True
    valences[wording.after("too") & wording.is_content] = _EXCESS_VALENCE
    valences[wording.after(_EMPHASES)] *= _EMPHASISED

    clause_starts = _latest(wording.among(_CLAUSE_ENDS) | wording.opens_sentence)
    negators = wording.among(_NEGATORS) & ~in_idiom
    latest_negators = _latest(negators)
    distances = np.arange(len(valences)) - latest_negators
    valences[(latest_negators >= clause_starts) & (distances <= _NEGATED_WORDS)] *= _NEGATED
    in_opinion = opinions[wording.tokens.rows[negators]]
    valences[negators] = np.where(in_opinion, _NEGATOR_IN_OPINION, _NEGATOR_IN_REPORT)

    valences[_latest(wording.among(_SUPPOSITIONS)) >= clause_starts] *= _SUPPOSED
    valences[_latest(wording.among(_CONCESSIONS)) >= clause_starts] *= _CONCEDED
    return valences * _contrast_weights(wording)


def _contrast_weights(wording: Wording) -> FloatArray:
    rows = wording.tokens.rows
    turns = np.flatnonzero(wording.among(_CONTRASTS) & ~wording.opens_sentence)
    last_turns = np.full(len(wording.tokens), -1, np.int32)
    np.maximum.at(last_turns, rows[turns], turns)
    turn = last_turns[rows]
    weights = np.where(np.arange(len(rows)) < turn, np.float32(_CONCEDED), np.float32(_INSISTED))
    weights[turn < 0] = 1
    return weights


def _latest(marked: BoolArray) -> IntArray:
    """For each token, the place of the last marked one up to it, or -1."""
    places = np.flatnonzero(marked)
    run_lengths = np.diff(places, prepend=0, append=len(marked))
    return np.repeat(np.concatenate(([-1], places), dtype=np.int32), run_lengths)
