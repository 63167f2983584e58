"""Intervals and tests for win rates, when the number of games is fixed in advance.

In a paired comparison, `only_a` counts the games that A won and B did not, `only_b` the reverse.
"""

import math
from collections.abc import Callable, Sequence

Interval = tuple[float, float]

ALPHA = 0.05
Z_95 = 1.959963984540054  # the normal quantile of a two-sided 95% interval
Z_POWER = 0.8416212335729143  # the quantile of an 80% chance to detect a difference


def wilson(wins: int, games: int) -> Interval | None:
    """Wilson's 95% score interval for a win rate, or None without games."""
    if games == 0:
        return None
    z_squared = Z_95**2
    centre = (wins + z_squared / 2) / (games + z_squared)
    half = Z_95 * math.sqrt(wins * (games - wins) / games + z_squared / 4) / (games + z_squared)
    # Rounding must not leave a rate of exactly 0 or 1 outside its own interval.
    return (0.0 if wins == 0 else centre - half, 1.0 if wins == games else centre + half)


def mcnemar(only_a: int, only_b: int) -> float:
    """McNemar's exact two-sided p-value: could a fair coin have split these games so unevenly?"""
    if abs(only_a - only_b) <= 1:
        return 1.0
    from scipy.special import betainc

    fewer, more = sorted((only_a, only_b))
    return min(1.0, 2 * float(betainc(more, fewer + 1, 0.5)))


def paired_interval(only_a: int, only_b: int, games: int) -> Interval | None:
    """Tango's 95% score interval for A's win rate less B's, or None without games."""
    if games == 0:
        return None

    def plausible(difference: float) -> bool:
        residual = only_a - only_b - games * difference
        return residual**2 <= Z_95**2 * games * _variance(only_a, only_b, games, difference)

    observed = (only_a - only_b) / games
    return boundary(plausible, observed, -1.0), boundary(plausible, observed, 1.0)


def _variance(only_a: int, only_b: int, games: int, difference: float) -> float:
    """The likeliest variance of one game's result, if `difference` were the truth."""
    linear = (2 * games - only_a + only_b) * difference - only_a - only_b
    discriminant = linear**2 + 8 * games * only_b * difference * (1 - difference)
    only_b_rate = (math.sqrt(max(discriminant, 0.0)) - linear) / (4 * games)
    return 2 * only_b_rate + difference * (1 - difference)


def boundary(plausible: Callable[[float], bool], inside: float, outside: float) -> float:
    """Where `plausible` stops holding, between `inside` and `outside`, by bisection."""
    for _ in range(50):
        middle = (inside + outside) / 2
        if plausible(middle):
            inside = middle
        else:
            outside = middle
    return outside


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    adjusted = [1.0] * len(p_values)
    running_max = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        running_max = max(running_max, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(1.0, running_max)
    return adjusted


def games_to_decide(only_a: int, only_b: int, games: int) -> int | None:
    """About how many games in all would show the observed difference, four times out of five.

    It is rounded up to two digits, is always more than `games`, and is None with no difference.
    """
    if only_a == only_b:
        return None
    gap = abs(only_a - only_b) / games
    discordant = (only_a + only_b) / games
    normal = (Z_95 * math.sqrt(discordant) + Z_POWER * math.sqrt(discordant - gap**2)) ** 2 / gap**2
    # The exact test is stricter than the normal curve; this is Fleiss's allowance for that.
    exact = normal / 4 * (1 + math.sqrt(1 + 4 / (normal * gap))) ** 2
    return _rounded_up(exact, games)


def games_to_show(difference: float, interval: Interval, games: int) -> int | None:
    """The same, for any estimate whose interval narrows with the root of the games."""
    if difference == 0:
        return None
    error = (interval[1] - interval[0]) / 2 / Z_95
    return _rounded_up(games * ((Z_95 + Z_POWER) * error / difference) ** 2, games)


def _rounded_up(estimate: float, games: int) -> int:
    needed = max(math.ceil(estimate), games + 1)
    unit: int = 10 ** max(len(str(needed)) - 2, 0)
    return math.ceil(needed / unit) * unit
