"""Where WordNet's database comes from: NLTK's data, Debian's wordnet-base, or a download."""

import io
import os
import zipfile
from http.client import HTTPException
from importlib.resources.abc import Traversable
from pathlib import Path
from urllib.request import urlopen

import nltk

from pipeline.errors import ServiceError

_NLTK_PACKAGE_URL = (
    "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
)
_DEBIAN_FOLDER = "/usr/share/wordnet"
# The package is 11 MB.
_LARGEST_DOWNLOAD = 64 * 2**20
_TIMEOUT_SECONDS = 30


def installed_wordnet() -> Traversable | None:
    for folder in map(Path, nltk.data.path):
        if (folder / "corpora/wordnet/data.noun").is_file():
            return folder / "corpora/wordnet"
        if zipfile.is_zipfile(folder / "corpora/wordnet.zip"):
            return zipfile.Path(folder / "corpora/wordnet.zip", "wordnet/")
    # WordNet's own programs find their data by this variable.
    folder = Path(os.environ.get("WNSEARCHDIR") or _DEBIAN_FOLDER)
    return folder if (folder / "data.noun").is_file() else None


def download_wordnet() -> Traversable:
    """NLTK's package, held in memory: only its compiled form is kept."""
    url = os.environ.get("NEWSVIEWS_WORDNET_URL") or _NLTK_PACKAGE_URL
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as reply:
            package = zipfile.ZipFile(io.BytesIO(reply.read(_LARGEST_DOWNLOAD)))
    except (OSError, HTTPException, ValueError, zipfile.BadZipFile) as error:
        raise ServiceError(
            f"the paper's method needs WordNet, and its download failed ({error}): "
            "install Debian's wordnet-base, or put NLTK's wordnet package under NLTK_DATA"
        ) from error
    # Without a name, the error for a missing member cannot be printed.
    package.filename = "wordnet.zip"
    return zipfile.Path(package, "wordnet/")
