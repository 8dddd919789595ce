"""Whether each sentence and article is positive, negative or neutral."""

from pipeline.tone.scoring import Tones, score_tones, tone_name

__all__ = ["Tones", "score_tones", "tone_name"]
