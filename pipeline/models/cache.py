"""Where compiled models are kept between runs."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("NEWSVIEWS_CACHE") or user_cache_path("newsviews"))
