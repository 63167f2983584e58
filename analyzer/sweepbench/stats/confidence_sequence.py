"""A confidence sequence for A's win rate less B's: it may be read after every game.

It is the betting kind (Waudby-Smith and Ramdas). Start with a wealth of 1 and, on every board, bet
a fixed share of it against the claim that the difference is d. If the claim is true the wealth is
a martingale, so the chance that it ever reaches 20 is at most 5% (Ville's inequality). The same
holds for the mixture martingale: the mean wealth over many shares, bet on either side. The
always-valid p-value is 1 over that mean for d = 0, and the interval holds every d for which the
mean is under 20.
"""

import math
from functools import cache
from typing import Any

from sweepbench.stats.proportions import ALPHA, boundary

# The shares follow Beta(PRIOR, PRIOR), stretched over -1 to 1. A larger value finds a
# small gap sooner and a large one later.
PRIOR = 8
SHARES = 400
_LOG_THRESHOLD = -math.log(ALPHA)


class ConfidenceSequence:
    """Everything here describes the games added so far: stop adding once it is `decided`."""

    def __init__(self) -> None:
        self.games = 0
        self.only_a = 0
        self.only_b = 0
        self._log_wealth = 0.0

    def add(self, a_won: bool, b_won: bool) -> None:
        self.games += 1
        if a_won == b_won:
            return
        # For d = 0 the mean over all shares has a closed form: Laplace's rule of succession.
        same = self.only_a if a_won else self.only_b
        self._log_wealth += math.log(2 * (PRIOR + same) / (2 * PRIOR + self.only_a + self.only_b))
        if a_won:
            self.only_a += 1
        else:
            self.only_b += 1

    @property
    def p_value(self) -> float:
        return math.exp(-max(self._log_wealth, 0.0))

    @property
    def decided(self) -> bool:
        return self.p_value <= ALPHA

    def interval(self) -> tuple[float, float]:
        """A 95% interval for A's win rate less B's. It leaves out 0 exactly when `decided`."""
        if self.games == 0:
            return -1.0, 1.0
        observed = (self.only_a - self.only_b) / self.games
        # The closed form settles the side of 0 on which each end lies, so the two always agree.
        if self.decided:
            low, high = (math.ulp(0.0), 1.0) if observed > 0 else (-1.0, -math.ulp(0.0))
            return boundary(self._plausible, observed, low), boundary(
                self._plausible, observed, high
            )
        return (
            boundary(self._plausible, min(observed, 0.0), -1.0),
            boundary(self._plausible, max(observed, 0.0), 1.0),
        )

    def _plausible(self, difference: float) -> bool:
        if abs(difference) >= 1:
            return False
        on_a = self._log_mixture(self.only_a, self.only_b, difference)
        on_b = self._log_mixture(self.only_b, self.only_a, -difference)
        return max(on_a, on_b) < _LOG_THRESHOLD + 1 and math.exp(on_a) + math.exp(on_b) < 2 / ALPHA

    def _log_mixture(self, ahead: int, behind: int, lead: float) -> float:
        """The log of the mean wealth from bets that a solver leads by more than `lead`."""
        import numpy as np

        share, log_weight = _mixing_distribution()
        log_wealth = (
            log_weight
            + ahead * np.log1p(share * ((1 - lead) / (1 + lead)))
            + (self.games - ahead - behind) * np.log1p(share * (-lead / (1 + lead)))
            + behind * np.log1p(-share)
        )
        peak = log_wealth.max()
        return float(peak + np.log(np.exp(log_wealth - peak).sum()))


@cache
def _mixing_distribution() -> tuple[Any, Any]:
    """Arrays of the shares that are bet on one side, and of the logs of their weights."""
    import numpy as np

    # Long runs turn on tiny shares, so the grid is finest there.
    root = (np.arange(SHARES) + 0.5) / SHARES
    weight = root * (1 - root**4) ** (PRIOR - 1)
    return root**2, np.log(weight / weight.sum())
