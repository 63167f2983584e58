"""The mean of whole numbers, with Student's interval and test, in constant memory."""

import math
from dataclasses import dataclass


@dataclass
class Moments:
    """The sums are exact, so the order in which values come changes nothing."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def mean(self) -> float:
        return self.total / self.count

    def _standard_error(self) -> float:
        n = self.count
        return math.sqrt((n * self.squares - self.total**2) / (n * n * (n - 1)))

    def interval(self) -> tuple[float, float] | None:
        """For the mean, at 95%. It takes two values."""
        if self.count < 2:
            return None
        from scipy.special import stdtrit

        half = float(stdtrit(self.count - 1, 0.975)) * self._standard_error()
        return self.mean - half, self.mean + half

    def p_value(self) -> float:
        """Two-sided, against a mean of zero."""
        if self.count < 2 or self.total == 0:
            return 1.0
        if (error := self._standard_error()) == 0:
            return 0.5 ** (self.count - 1)  # With no spread to go by, this is the sign test.
        from scipy.special import stdtr

        return 2 * float(stdtr(self.count - 1, -abs(self.mean) / error))
