"""A confidence sequence for A's win rate less B's: it may be read after every game.

It is the betting kind (Waudby-Smith and Ramdas). Start with a wealth of 1 and, on every board, bet
a fixed share of it against the claim that the difference is d. If the claim is true the wealth is
a martingale, so the chance that it ever reaches 20 is at most 5% (Ville's inequality). The same
holds for the mixture martingale: the mean wealth over many shares, bet on either side. The
always-valid p-value is 1 over that mean for d = 0, and the interval holds every d for which the
mean is under 20.

Wins and losses are bet on exactly. For luck-adjusted scores, Fan's inequality gives a lower bound
on the wealth from their sum and their sum of squares (the empirical Bernstein bound).
"""

import math
from functools import cache
from typing import TYPE_CHECKING, Any

from sweepbench.stats.proportions import ALPHA, boundary

if TYPE_CHECKING:
    from sweepbench.stats.control_variates import Floats

# The shares follow Beta(PRIOR, PRIOR), stretched over -1 to 1. A larger value finds a
# small gap sooner and a large one later.
PRIOR = 8
SHARES = 400
MAX_DIFFERENCE = 2  # A bet needs a bound, so a difference of adjusted scores is cut off here.
_LOG_THRESHOLD = -math.log(ALPHA)


class ConfidenceSequence:
    """Everything here describes the games added so far: stop adding once it is `decided`."""

    def __init__(self) -> None:
        self.games = 0
        self.only_a = 0
        self.only_b = 0
        self._adjusted = 0  # The games that came as a difference of scores,
        self._total = self._squares = 0.0  # and the sums of those.
        self._log_wealth = 0.0

    def add(self, a_won: bool, b_won: bool) -> None:
        """All of these come before the first `add_differences`."""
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

    def add_differences(self, differences: "Floats") -> None:
        """A's luck-adjusted score less B's, for each of some games."""
        bounded = differences.clip(-MAX_DIFFERENCE, MAX_DIFFERENCE)
        self.games += len(bounded)
        self._adjusted += len(bounded)
        self._total += float(bounded.sum())
        self._squares += float(bounded @ bounded)
        self._log_wealth = self._log_wealth_against(0.0)

    @property
    def difference(self) -> float:
        return (self.only_a - self.only_b + self._total) / self.games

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
        observed = self.difference
        # `decided` settles the side of 0 on which each end lies, so the two always agree.
        if self.decided:
            low, high = (math.ulp(0.0), 1.0) if observed > 0 else (-1.0, -math.ulp(0.0))
            return boundary(self._plausible, observed, low), boundary(
                self._plausible, observed, high
            )
        return (
            boundary(self._plausible, min(observed, 0.0), -1.0),
            boundary(self._plausible, max(observed, 0.0), 1.0),
        )

    def is_within(self, margin: float) -> bool:
        """Whether the whole interval is, without the work of finding its ends."""
        ends = (-margin, margin)
        return abs(self.difference) < margin and not any(map(self._plausible, ends))

    def _plausible(self, difference: float) -> bool:
        return abs(difference) < 1 and self._log_wealth_against(difference) < _LOG_THRESHOLD

    def _log_wealth_against(self, difference: float) -> float:
        import numpy as np

        on_a = self._log_wealths(self.only_a, self.only_b, self._total, difference)
        on_b = self._log_wealths(self.only_b, self.only_a, -self._total, -difference)
        both = np.concatenate([on_a, on_b])
        return float((peak := both.max()) + np.log(np.exp(both - peak).sum() / 2))

    def _log_wealths(self, ahead: int, behind: int, total: float, lead: float) -> Any:
        """For each share, with its weight: from bets that a solver leads by more than `lead`."""
        import numpy as np

        share, log_weight = _mixing_distribution()
        ties = self.games - self._adjusted - ahead - behind
        worst = MAX_DIFFERENCE + lead  # The loss that would cost the whole stake.
        gains = (total - self._adjusted * lead) / worst
        squares = (self._squares - 2 * lead * total + self._adjusted * lead**2) / worst**2
        stake = share * (2 - share)  # About twice the share, as `worst` is about 2.
        return (
            log_weight
            + ahead * np.log1p(share * ((1 - lead) / (1 + lead)))
            + ties * np.log1p(share * (-lead / (1 + lead)))
            + behind * np.log1p(-share)
            + stake * gains
            + (stake + np.log1p(-stake)) * squares
        )


@cache
def _mixing_distribution() -> tuple[Any, Any]:
    """Arrays of the shares that are bet on one side, and of the logs of their weights."""
    import numpy as np

    # Long runs turn on tiny shares, so the grid is finest there.
    root = (np.arange(SHARES) + 0.5) / SHARES
    weight = root * (1 - root**4) ** (PRIOR - 1)
    return root**2, np.log(weight / weight.sum())
