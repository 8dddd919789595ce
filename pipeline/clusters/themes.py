"""A readable number of broad groups of stories and lone articles, here both called units."""

from math import sqrt

import numpy as np
from scipy.sparse import csr_array

from pipeline.arrays import FloatArray, IntArray
from pipeline.clusters.linkage import link_average
from pipeline.clusters.sampling import spread_over
from pipeline.clusters.vectors import mean_vectors

NO_THEME = -1
# Linking is quadratic, so themes are found among this many units and the rest are assigned.
FITTED_UNITS = 2000
# With the collection's mean taken away, unrelated units score 0. Anything above shares a subject.
_SAME_THEME = 0.01
# There are at most as many themes as the root of the number of articles, within these bounds.
_THEME_LIMITS = 6, 24
_TINY = 1e-6


class Themes:
    """The centres of some groups of units. Every unit is a row of length 1."""

    def __init__(self, units: csr_array, groups: list[IntArray]) -> None:
        self.count = len(groups)
        # The last row is the mean of all, from which everything is measured.
        centres = mean_vectors(units, [*groups, np.arange(units.shape[0])])
        self._by_term = centres.T.tocsr()
        self._products: FloatArray = (centres @ self._by_term).toarray()

    def assign(self, units: csr_array, sizes: IntArray) -> IntArray:
        """The nearest theme of each unit. A lone article that leans towards none has NO_THEME."""
        if not self.count:
            return np.full(len(sizes), NO_THEME)
        own = self._products
        lengths = np.sqrt(np.maximum(own.diagonal() - 2 * own[-1] + own[-1, -1], _TINY))[:-1]
        products = (units @ self._by_term).toarray()
        leanings = (products - products[:, -1:] - own[-1] + own[-1, -1])[:, :-1] / lengths
        shares_words = products[:, :-1].max(axis=1) > 0
        belongs = (sizes > 1) | (shares_words & (leanings.max(axis=1) > 0))
        return np.where(belongs, leanings.argmax(axis=1), NO_THEME)


def find_themes(units: csr_array, sizes: IntArray) -> Themes:
    """The largest groups that average link finds. `sizes` counts each unit's articles."""
    fitted = spread_over(np.flatnonzero(np.diff(units.indptr)), FITTED_UNITS)
    limit = int(np.clip(round(sqrt(sizes.sum())), *_THEME_LIMITS))
    units, sizes = units[fitted], sizes[fitted]
    groups = link_average(_centred_cosines(units), _SAME_THEME) if len(fitted) else []
    groups = [group for group in groups if sizes[group].sum() > 1]
    groups.sort(key=lambda group: (-sizes[group].sum(), group[0]))
    return Themes(units, groups[:limit])


def _centred_cosines(units: csr_array) -> FloatArray:
    products: FloatArray = (units @ units.T).toarray()
    with_mean = products.mean(axis=0)
    products += with_mean.mean() - with_mean - with_mean[:, None]
    lengths = np.sqrt(np.maximum(products.diagonal(), _TINY))
    cosines: FloatArray = products / lengths / lengths[:, None]
    return cosines
