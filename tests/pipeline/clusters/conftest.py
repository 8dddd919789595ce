from datetime import date
from types import SimpleNamespace

import pytest

from newsviews.demo.fiction import fictional_articles
from pipeline.clean import usable_sentences
from pipeline.clusters.find import find_clusters
from pipeline.copies import fold_copies
from pipeline.records.article import Article
from pipeline.records.method import Method
from pipeline.text.corpus import build_corpus
from pipeline.tone import score_tones


@pytest.fixture(scope="session")
def find():
    def find(articles, method=Method(), reference=None, language="en"):
        folding = fold_copies(articles)
        corpus = build_corpus(folding.originals, language)
        reference = reference and build_corpus(reference, language)
        usable, tones = usable_sentences(corpus), score_tones(corpus)
        return find_clusters(corpus, usable, tones, folding, method, reference)

    return find


@pytest.fixture(scope="session")
def supplied(find):
    """Describes clusters given as name=[texts], and returns them by name."""

    def supplied(*, method="default", reference=(), language="en", **clusters):
        articles = [
            Article(id=f"{name}{number}", text=text, columns={"group": name})
            for name, texts in clusters.items()
            for number, text in enumerate(texts)
        ]
        others = [Article(id=str(number), text=text) for number, text in enumerate(reference)]
        found = find(articles, Method(name=method, clusters_from="group"), others or None, language)
        return SimpleNamespace(**{story.name: story for story in found.stories})

    return supplied


@pytest.fixture(scope="session")
def ferry():
    return fictional_articles(date(2024, 5, 20))


@pytest.fixture(scope="session")
def events():
    """Three reports each of a flood and a strike, and one of a comet."""
    texts = {
        "flood-1": "The river Arle burst its banks at Wendham overnight, flooding two hundred "
        "homes. Firefighters rescued residents by boat from Mill Street. The flood barrier "
        "failed after three days of rain, the county engineer admitted.",
        "flood-2": "Residents of Wendham were rescued by boat when the Arle overflowed. About two "
        "hundred homes are flooded. An engineer will examine why the flood barrier gave way, "
        "and firefighters are still pumping water out of Mill Street.",
        "flood-3": "A failed flood barrier let the Arle into Wendham, where firefighters worked "
        "through the night. Heavy rain had swollen the river for days. Flooded residents slept "
        "in the school hall and may not see their homes for weeks.",
        "strike-1": "Tram drivers in Korsk walked out over pensions, halting every line. Their "
        "union says the strike will last until the operator Citylink withdraws its plan. "
        "Commuters queued for taxis outside the central depot.",
        "strike-2": "No tram ran in Korsk as the drivers' union began a strike against Citylink. "
        "The dispute concerns a plan to cut pensions. Pickets stood at the depot gates while "
        "commuters walked or cycled to their offices.",
        "strike-3": "Citylink urged the union to end the tram strike that has stranded commuters "
        "across Korsk. Drivers reject the operator's changes to their pensions. Talks at the "
        "depot broke up after an hour with nothing agreed.",
        "comet-1": "An amateur astronomer has photographed a green comet near Orion. It should "
        "brighten through the winter and become visible with binoculars. Its orbit suggests "
        "that it last passed the sun before the pyramids were built.",
    }
    return [
        Article(id=id_, text=text, source=f"outlet-{id_[-1]}", published="2024-03-04")
        for id_, text in texts.items()
    ]
