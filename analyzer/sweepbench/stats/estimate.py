"""The mean of luck-adjusted scores, or of their differences: its interval, and a test against 0.

Both are the normal ones, unless the scores' variance cannot be trusted. Where luck explains nearly
everything, or two solvers nearly always agree, what is left is rare events such as a crash, and a
run may have seen few or none. For none, the interval is at least as wide as Wilson's for an event
that was never seen.

If there were few, the scores are more skewed than MIN_WINS such events would make them (Cochran's
rule). Then, as in Wilson's interval, the variance is the one that would hold at the interval's end:
to move the mean by d, a share d of the games must go the other way, which adds d to the variance.
"""

import math
from typing import TYPE_CHECKING, NamedTuple

from sweepbench.stats.luck import MIN_WINS
from sweepbench.stats.proportions import Z_95, Interval

if TYPE_CHECKING:
    from sweepbench.stats.control_variates import Floats


class Estimate(NamedTuple):
    mean: float
    interval: Interval
    p_value: float  # At most 0.05 exactly when the interval leaves out 0.


def estimate_mean(scores: "Floats") -> Estimate:
    """It takes two scores."""
    count, mean = len(scores), float(scores.mean())
    deviations = scores - mean
    variance = float(deviations @ deviations) / count
    error, gap = math.sqrt(variance / (count - 1)), abs(mean)
    unseen = Z_95**2 / count
    if MIN_WINS * (float(deviations**2 @ deviations) / count) ** 2 <= count * variance**3:
        half = max(Z_95 * error, unseen)
        z = gap and gap / max(error, math.sqrt(gap / count))
    else:
        half = unseen / 2 + math.hypot(Z_95 * error, unseen / 2)  # d² = Z² × (error² + d / count)
        z = gap / math.sqrt(error**2 + gap / count)
    return Estimate(mean, (mean - half, mean + half), math.erfc(z / math.sqrt(2)))
