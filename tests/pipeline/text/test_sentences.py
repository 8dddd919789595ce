import random

import pytest

from pipeline.text.sentences import sentence_spans


def split(text, language="en"):
    return [text[start:end] for start, end in sentence_spans(text, language)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Smith joined the U.S. Army in 1990.", "He met Ms. Lee 😀 later.", "So did Ms."],
        ["She said “no more.”", "The board agreed."],
        ["Rep. Ann Lee, R-N.Y., spoke at 5 p.m. Monday in the hall.", "Few came."],
        ["the zip broke.", "would not buy again"],
        ["“Go now,” she said today.", "“The tide is turning and we"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_headline_but_not_a_wrapped_sentence():
    assert split("Ferry stops\nThe hull cracked.") == ["Ferry stops", "The hull cracked."]
    wrapped = "The ferry was taken out of\r\nservice on Monday.\r\n\r\nRepairs begin."
    assert split(wrapped) == ["The ferry was taken out of\r\nservice on Monday.", "Repairs begin."]


def test_a_short_quotation_stays_whole_and_a_speech_is_split():
    assert len(split("“We will win. We must.”")) == 1
    assert len(split("“" + "The harbour needs a longer pier before winter. " * 12 + "”")) == 12


def test_german_ordinals_do_not_end_a_sentence():
    assert len(split("Am 3. Oktober fährt die Fähre wieder. Das ist gut.", "de")) == 2


def test_a_text_with_no_breaks_is_cut_into_bounded_pieces():
    pieces = split("word " * 10_000)
    assert max(map(len, pieces)) <= 10_000
    assert sum(len(piece.split()) for piece in pieces) == 10_000


@pytest.mark.parametrize("seed", range(20))
def test_spans_are_ordered_trimmed_and_lose_nothing(seed):
    parts = ["Word", "word", "é", "😀", "日本。", "U.S.", ".", "!", "“", "”", '"', "(", ")", "3.5"]
    parts += [" ", " ", " ", "\n", "\n\n", "\r\n", "\t", "\u00a0", "\u2028", "\x00", "\x1c", "..."]
    chance = random.Random(seed)
    for _ in range(50):
        text = "".join(chance.choices(parts, k=chance.randrange(120)))
        spans = list(sentence_spans(text, chance.choice(["en", "de", "fr", "es"])))
        bounds = [bound for span in spans for bound in span]
        assert bounds == sorted(bounds)
        assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
        kept = "".join(text[start:end] for start, end in spans)
        assert "".join(kept.split()) == "".join(text.split())
