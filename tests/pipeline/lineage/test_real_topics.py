import pytest

from benchmarks.corpora import as_articles, read_tasks
from benchmarks.lasting_views import top_view_fates

TERMS = ["ebola", "brexit", "coronavirus", "government shutdown", "iran nuclear deal"]


@pytest.mark.parametrize("term", TERMS)
def test_eight_of_the_top_ten_ids_outlast_the_last_tenth_of_the_articles(shared, term):
    articles = as_articles(read_tasks("topics/search-terms")[term])
    fates = top_view_fates(articles, term, rebuild=False)
    # An id counts only if its view still has a good part of the same sentences.
    assert sum(fate.sentences_kept >= 1 / 3 for fate in fates) >= 8
