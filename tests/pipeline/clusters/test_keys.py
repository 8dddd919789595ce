import pytest

from pipeline.errors import InputError

RICE = [
    "Deep roots give rice its drought resistance. The varieties differ in leaf area.",
    "We mapped drought resistance in upland rice varieties with thick roots.",
    "Drought resistance follows from long roots, and leaf area from the varieties of rice.",
    "Breeders select rice varieties for drought resistance and for deep roots.",
]
CORAL = [
    "Coral bleaching spreads when the sea warms. Reefs lose their algae.",
    "Warm years bring coral bleaching to shallow reefs, where algae die.",
    "Divers recorded coral bleaching on twelve reefs and sampled their algae.",
]


def test_key_words_are_written_as_in_the_text_and_tell_clusters_apart(supplied):
    found = supplied(rice=RICE, coral=CORAL)
    assert {w.lower() for w in found.rice.keywords} == {
        "roots",
        "rice",
        "drought",
        "resistance",
        "varieties",
    }
    assert {"coral", "bleaching", "reefs", "algae"} <= {w.lower() for w in found.coral.keywords}


@pytest.mark.parametrize("method", ["default", "paper"])
def test_key_phrases_are_collocations_by_count(supplied, method):
    found = supplied(rice=RICE, coral=CORAL, method=method)
    assert found.rice.keyphrases[0] == "drought resistance"
    assert "leaf area" in found.rice.keyphrases
    assert found.coral.keyphrases == ["coral bleaching"]


def test_a_named_reference_supplies_collocations_that_the_cluster_uses_once(supplied):
    reference = [f"Plot {number} has thick roots in heavy soil." for number in range(10, 20)]
    assert "thick roots" not in supplied(rice=RICE).rice.keyphrases
    assert supplied(rice=RICE, reference=reference).rice.keyphrases[0] == "thick roots"


def test_words_common_in_the_reference_are_not_key(supplied):
    assert "rice" not in supplied(a=RICE, b=CORAL, reference=["Rice, rice and wheat."]).a.keywords


def test_a_reference_without_words_is_refused(supplied):
    with pytest.raises(InputError, match="reference collection has no words"):
        supplied(rice=RICE, reference=["..."])


def test_a_single_cluster_is_compared_with_the_language_at_large(supplied):
    found = supplied(a=["People know the axolotl.", "People want an axolotl.", "People think."])
    assert found.a.keywords[0] == "axolotl"


def test_hyphenated_words_and_names_stay_whole(supplied):
    texts = [
        f"{start} Ada Okoro Lindqvist measured NF-κB and COVID-19 {end}."
        for start, end in [("Then", "twice"), ("So", "again"), ("But", "at home"), ("And", "too")]
    ]
    found = supplied(a=texts, b=CORAL).a
    assert {"NF-κB"} <= set(found.keywords) and "κB" not in found.keywords
    assert found.keyphrases[0].startswith("Ada Okoro Lindqvist")


def test_a_dash_is_not_taken_for_a_hyphen(supplied):
    texts = [f"Tromsø - Whales {verb}." for verb in ("sing", "dive", "feed")]
    assert supplied(a=texts, b=CORAL).a.keywords[:2] == ["Tromsø", "Whales"]


def test_one_articles_favourite_word_leads_only_in_the_papers_method(supplied):
    texts = [*RICE, "Rice likes silicon, silicon, silicon, silicon, silicon, silicon, silicon."]
    assert supplied(a=texts, b=CORAL, method="paper").a.keywords[0] == "silicon"
    assert "silicon" not in supplied(a=texts, b=CORAL).a.keywords


def test_numbers_and_weekdays_give_way(supplied):
    texts = [f"On Tuesday, Tuesday 2019, 2019: {text}" for text in RICE]
    assert not {"Tuesday", "2019"} & set(supplied(a=texts, b=CORAL).a.keywords)


def test_german_key_words_are_not_stems(supplied):
    found = supplied(
        a=["Die Flüchtlinge warten an den Grenzen.", "Viele Flüchtlinge erreichen die Grenzen."],
        b=["Der Trainer lobt seine Spieler nach dem Sieg."],
        language="de",
    )
    assert found.a.keywords[:2] == ["Flüchtlinge", "Grenzen"]
