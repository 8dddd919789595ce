import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from pipeline.thumbnails import PALETTE, find_marks, thumbnail_svg


def bars(svg):
    """The left, top and width of each bar, by colour."""
    return {
        path.get("stroke"): [
            tuple(map(int, bar)) for bar in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d"))
        ]
        for path in ElementTree.fromstring(svg)
    }


def marked(text, *marks):
    return [[text[start:end] for start, end in own] for own in find_marks(text, marks, "en")]


def test_marks_match_whole_words_in_any_case_or_inflection():
    text = "Roots take root, and uproot the Leaf areas. A leaf, area. COVID-19 is Covid 19."
    assert marked(text, "root", "leaf area", "COVID-19", "fern", "") == [
        ["Roots", "root"],
        ["Leaf areas"],
        ["COVID-19", "Covid 19"],
        [],
        [],
    ]


@pytest.mark.parametrize(
    ("language", "text", "mark", "expected"),
    [
        ("de", "Häuser am Rathaus", "Haus", "Häuser"),
        ("de", "In Buenos Aires", "Buenos Aires", "Buenos Aires"),
        ("fr", "Devant l'hôpital", "hôpitals", "hôpital"),
        ("en", "İstanbul's spy", "spies", "spy"),
        ("en", "東京地震", "地震", "地震"),
    ],
)
def test_marks_are_found_however_their_word_begins(language, text, mark, expected):
    assert [text[start:end] for start, end in find_marks(text, [mark], language)[0]] == [expected]


def test_each_mark_has_its_colour_at_its_place():
    drawn = bars(
        thumbnail_svg("Rice " + "and so on " * 300 + "root", ["root", "fern", "rice"], "en")
    )
    assert set(drawn) == {"currentColor", PALETTE[0], PALETTE[2]}
    lines = drawn["currentColor"]
    assert [bar[:2] for bar in drawn[PALETTE[2]]] == [lines[0][:2]]
    assert [bar[1] for bar in drawn[PALETTE[0]]] == [lines[-1][1]]


@pytest.mark.parametrize(
    "text", ["", " \n ", "root", "root\n" * 5000, "root " * 200_000, "x" * 100_000], ids=len
)
def test_any_text_fits_the_page(text):
    svg = thumbnail_svg(text, ["root"], "en")
    assert all(x + width <= 120 and y <= 160 for own in bars(svg).values() for x, y, width in own)
    assert len(svg) < 50_000


def test_the_text_itself_never_reaches_the_markup():
    assert "script" not in thumbnail_svg(
        '"><script>alert(1)</script>', ["script", '"><script>'], "en"
    )


# Viénot, Brettel and Mollon's projections of linear RGB.
@pytest.mark.parametrize(
    "vision",
    [
        [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
        [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
    ],
    ids=["protanopia", "deuteranopia"],
)
def test_colour_blind_readers_can_tell_the_colours_apart(vision):
    def distance(*colours):
        linear = (np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255) ** 2.2
        first, second = 255 * (linear @ np.array(vision).T).clip(0) ** (1 / 2.2)
        return np.linalg.norm(first - second)

    assert min(distance(*pair) for pair in combinations(PALETTE, 2)) > 50
