"""How much of the spread in some scores is due to each parameter: its main effect's variance.

The model is an additive Gaussian process: score = a smooth curve for each parameter + noise. The
size of each part is fitted by maximum likelihood, which shrinks one that explains nothing to zero.
What two parameters do only together counts as noise.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sweepbench.stats.control_variates import Floats

_LENGTH_SCALE = 0.3  # The share of its range over which a parameter's curve can turn.
_MIN_NOISE = 1e-3  # As a share of the scores' variance.
_STEPS = 50


class Column(NamedTuple):
    """One parameter's value for each score."""

    values: Sequence[float]  # From 0 to 1, if they are ordered.
    is_ordered: bool


def importances(columns: Sequence[Column], scores: Sequence[float]) -> list[float] | None:
    """Shares that add up to 1. None if no parameter explains any of the scores' spread."""
    if min(scores) == max(scores):
        return None
    target = (np.array(scores) - np.mean(scores)) / np.std(scores)
    kernels = np.array([np.eye(len(target)), *map(_kernel, columns)])
    sizes = np.ones(len(kernels))
    for _ in range(_STEPS):
        # The 1 is the kernel of the overall mean.
        inverse = np.linalg.inv(np.tensordot(sizes, kernels, 1) + 1)
        weights = inverse @ target
        # The likelihood is at its highest where each of these ratios is 1.
        sizes *= np.abs(kernels @ weights @ weights / (kernels * inverse).sum(axis=(1, 2))) ** 0.5
        sizes[0] = max(sizes[0], _MIN_NOISE)
    effects = sizes[1:, None] * (kernels[1:] @ weights)
    # Each value counts once, however often the search came back to it.
    distinct = (np.unique(column.values, return_index=True)[1] for column in columns)
    variances = [float(x[rows].var()) for x, rows in zip(effects, distinct, strict=True)]
    total = sum(variances)
    return [variance / total for variance in variances] if total > _MIN_NOISE else None


def _kernel(column: Column) -> Floats:
    gaps = np.subtract.outer(column.values, column.values)
    return np.exp(-((gaps / _LENGTH_SCALE) ** 2) / 2) if column.is_ordered else 1.0 * (gaps == 0)
