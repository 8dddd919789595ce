import subprocess
import sys

import pytest

from benchmarks.corpora import as_articles, read_tasks
from pipeline.clean import usable_sentences
from pipeline.copies import fold_copies
from pipeline.paper.mine import mine_paper_views
from pipeline.records.article import Article
from pipeline.records.method import Method
from pipeline.text.corpus import build_corpus
from pipeline.tone import score_tones


def mine(articles, language="en", **options):
    folding = fold_copies(articles, exact_only=True)
    corpus = build_corpus(folding.originals, language)
    method = Method(name="paper", **options)
    return mine_paper_views(
        corpus, usable_sentences(corpus), score_tones(corpus), folding, [], method
    )


def written(*texts):
    return [Article(id=str(number), text=text) for number, text in enumerate(texts)]


def members(view):
    return {span.article for span in view.sentences}


def sentence_count(mined):
    return sum(len(view.sentences) for view in mined.views) + len(mined.outliers)


@pytest.fixture(scope="module")
def ebola(shared, wordnet):
    return as_articles(read_tasks("topics/search-terms")["ebola"])


def test_synonyms_make_a_view(wordnet):
    views, outliers, sweep = mine(
        written(
            "Doctors cured the infants.",
            "Lava buried a volcano.",
            "Physicians healed the babies.",
            "Inflation and taxation.",
        )
    )
    assert [members(view) for view in views] == [{"0", "2"}]
    assert {quote.article for quote in outliers} == {"1", "3"}
    assert sweep == []


def test_other_languages_match_by_stem():
    texts = (
        "Die Ärzte impfen Kinder.",
        "Der Vulkan raucht.",
        "Kindern helfen Ärzte.",
        "Zinsen sinken.",
    )
    assert [members(view) for view in mine(written(*texts), "de").views] == [{"0", "2"}]


@pytest.mark.parametrize(("texts", "outliers"), [([], 0), (["", "It is."], 0), (["Rain fell."], 1)])
def test_next_to_no_text(wordnet, texts, outliers):
    mined = mine(written(*texts), sweep=True)
    assert (mined.views, len(mined.outliers)) == ([], outliers)


def test_the_sweep_has_the_shape_of_table_5(ebola):
    mined = mine(ebola, sweep=True)
    assert [row.top_sentences for row in mined.sweep] == [20, 25, 30, 35, 40, 50]
    assert all(0.4 <= row.outliers / row.top_sentences <= 0.55 for row in mined.sweep)
    (chosen,) = (row for row in mined.sweep if row.chosen)
    assert 2 <= chosen.views == len(mined.views) <= 8
    assert sentence_count(mined) == chosen.top_sentences
    cohesions = [view.cohesion for view in mined.views]
    assert cohesions == sorted(cohesions, reverse=True)
    assert mine(ebola[::-1])[:2] == mine(ebola, top_sentences=chosen.top_sentences)[:2] == mined[:2]


def test_a_fixed_number_joins_the_sweep(ebola):
    mined = mine(ebola, top_sentences=12, sweep=True)
    assert sentence_count(mined) == 12
    assert [row.top_sentences for row in mined.sweep if row.chosen] == [12]


def test_the_default_method_does_not_import_nltk():
    program = """if True:
        import sys
        from pipeline.analysis import analyze
        from pipeline.records.article import Article
        analyze([Article(id="a", text="Rain fell on the town.")])
        sys.exit("nltk" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
