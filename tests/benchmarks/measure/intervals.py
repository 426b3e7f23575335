"""Means with their uncertainty."""

from typing import NamedTuple

import numpy as np

_RESAMPLES = 2000
_PERCENTILES = 2.5, 97.5


class Estimate(NamedTuple):
    """A mean over documents, and the ends of its 95% interval."""

    mean: float
    low: float
    high: float


def estimate(values):
    """A percentile bootstrap. The same values give the same interval, in any order."""
    values = np.sort(np.array(values, float))
    draws = np.random.default_rng(0).integers(len(values), size=(_RESAMPLES, len(values)))
    low, high = np.percentile(values[draws].mean(axis=1), _PERCENTILES).tolist()
    return Estimate(float(values.mean()), low, high)
