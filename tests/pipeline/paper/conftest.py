import pytest

from pipeline.models.wordnet.compiled import load_wordnet
from pipeline.models.wordnet.files import installed_wordnet


@pytest.fixture(scope="session")
def wordnet():
    if installed_wordnet() is None:
        pytest.skip("WordNet is absent: install Debian's wordnet-base or NLTK's wordnet package")
    return load_wordnet()
