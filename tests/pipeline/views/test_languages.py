import re
import sys

import pytest

from pipeline.analysis import analyze
from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.records.method import Method

# Invented remarks on two issues: rents, then buses.
REMARKS = {
    "de": """Die Mieten in der Altstadt steigen schneller als die Löhne.
        Viele Familien können die Mieten für ihre Wohnung nicht mehr zahlen.
        Der Stadtrat will die Mieten für jede Wohnung begrenzen.
        Hohe Mieten vertreiben junge Leute aus ihrer Wohnung.
        Die Busse kommen am Abend fast immer zu spät.
        An der Haltestelle warten die Fahrgäste lange auf die Busse.
        Neue Busse sollen die Fahrgäste pünktlich ans Ziel bringen.
        Weil Fahrer fehlen, fallen viele Busse an der Haltestelle aus.""",
    "fr": """Les loyers du centre augmentent plus vite que les salaires.
        Beaucoup de familles ne peuvent plus payer les loyers de leur logement.
        La mairie veut plafonner les loyers de chaque logement.
        Les loyers élevés chassent les jeunes de leur logement.
        Les autobus arrivent presque toujours en retard le soir.
        Les voyageurs attendent longtemps les autobus à l'arrêt.
        De nouveaux autobus doivent transporter les voyageurs sans retard.
        Faute de chauffeurs, les autobus ne passent plus à l'arrêt.""",
    "es": """Los alquileres del centro suben más rápido que los salarios.
        Muchas familias ya no pueden pagar los alquileres de su vivienda.
        El ayuntamiento quiere limitar los alquileres de cada vivienda.
        Los alquileres altos expulsan a los jóvenes de su vivienda.
        Los autobuses llegan casi siempre con retraso por la noche.
        Los viajeros esperan mucho a los autobuses en la parada.
        Los nuevos autobuses deben llevar a los viajeros sin retraso.
        Por falta de conductores, los autobuses no pasan por la parada.""",
}


def remarks(language):
    lines = REMARKS[language].splitlines()
    return [Article(id=str(number), text=line.strip()) for number, line in enumerate(lines)]


def issues(report):
    return {
        "".join(span.article for span in view.sentences): view.label.lower()
        for view in report.views
    }


@pytest.mark.parametrize(
    ("language", "housing"),
    [("de", "mieten|wohnung"), ("fr", "loyers|logement"), ("es", "alquileres|vivienda")],
)
def test_other_languages_give_their_issues(language, housing):
    report = analyze(remarks(language)).report
    (rents, rents_label), (buses, buses_label) = sorted(issues(report).items())
    assert report.language == language
    assert (rents[-3:], buses) == ("123", "4567")
    assert re.search(housing, rents_label)
    assert "bus" in buses_label


def test_a_sentence_model_can_be_a_folder(tmp_path):
    transformers = pytest.importorskip("sentence_transformers")
    words = ["Mieten", "Wohnung", "Busse", "Haltestelle"]
    vocabulary = [word.lower() for word in words]
    transformers.SentenceTransformer(modules=[transformers.models.BoW(vocabulary + words)]).save(
        str(tmp_path)
    )
    report = analyze(remarks("de"), Method(sentence_model=str(tmp_path))).report
    assert issues(report).keys() == {"0123", "4567"}


def test_a_sentence_model_without_its_extra_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(InputError, match=r"newsviews\[transformers\]"):
        analyze(remarks("de"), Method(sentence_model="any"))
