import subprocess
import sys

from pipeline.clusters.search import search_terms, terms_of_texts


def test_search_is_blind_to_case_accents_and_inflection():
    assert search_terms("The CAFÉS were closing", "en") == search_terms("closed cafe", "en")
    assert search_terms("Flüchtlingen", "de") == search_terms("fluchtlinge", "de") != set()


def test_each_text_gets_its_own_terms():
    assert terms_of_texts(["Roots of rice", "", "the WHO"], "en") == [
        {"root", "rice"},
        set(),
        {"who"},
    ]


def test_searching_and_thumbnails_do_not_import_numpy():
    code = (
        "import sys, pipeline.clusters.search, pipeline.thumbnails; print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
