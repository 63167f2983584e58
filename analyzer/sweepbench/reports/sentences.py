"""Results, comparisons, faults and failures as sentences."""

from typing import NamedTuple

from sweepbench.analysis.comparisons import Comparison, ScoreGap
from sweepbench.analysis.faults import FaultGroup
from sweepbench.analysis.summary import FailedSolver, Result
from sweepbench.stats.proportions import ALPHA
from sweepbench.text import counted, interval, one_line, percent

UNFINISHED = "This run is unfinished: the figures count the games that every solver has played."
BRIEFLY_UNFINISHED = "This run is unfinished: it counts the games that every solver has played."
DEBUG_IT = "Debug it:"
_WENT_WRONG = {
    "crashed": "crashed",
    "timeout": "ran out of time",
    "illegal": "made an illegal move",
    "stalled": "stalled",
}
_COULD_BE_CHANCE = " Among this many comparisons, that could be chance."


class FaultText(NamedTuple):
    group: FaultGroup
    what: str
    where: str
    fix: str  # It leads up to the group's command.


def fault_text(group: FaultGroup) -> FaultText:
    first = "The first was" if group.count > 1 else "That was"
    more_time = "Allow more time with --move-timeout, or see it happen:"
    return FaultText(
        group,
        f"{one_line(group.solver)} {_WENT_WRONG[group.outcome]} in "
        f"{counted(group.count, 'game')}: {one_line(group.detail, 600)}",
        f"{first} on turn {group.turn:,} of game {group.index:,} on {group.board}.",
        more_time if group.outcome == "timeout" else "See it happen:",
    )


def failure_sentence(failed: FailedSolver) -> str:
    """The reason, made to name the solver if its first line does not."""
    solver, reason = failed
    return reason if solver in reason.partition("\n")[0] else f"{one_line(solver)}: {reason}"


def result_sentence(result: Result) -> str:
    return (
        f"{one_line(result.solver)} won {result.wins:,} of {counted(result.games, 'game')} on "
        f"{result.board}: {percent(result.win_rate)} (95% interval {interval(result.win_rate_ci)})."
    )


def comparison_sentence(pair: Comparison, name_board: bool = False) -> str:
    a, b = one_line(pair.a), one_line(pair.b)
    where = f" on {pair.board}" if name_board else ""
    if pair.score is None:
        return _on_wins(pair, a, b, where)
    return f"{_on_scores(pair.score, a, b, where)} {_on_wins_too(pair, a, b)}"


def _p_value(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"


def _on_scores(score: ScoreGap, a: str, b: str, where: str) -> str:
    if score.difference_ci == (0, 0):
        return f"{a} and {b} scored the same in every game{where}."
    sign = -1 if score.difference < 0 else 1
    evidence = f"{abs(score.difference):,.0f} a game"
    if score.difference_ci:
        low, high = sorted(sign * bound for bound in score.difference_ci)
        evidence += f" ({low:,.0f} to {high:,.0f}, {_p_value(score.p_value)})"
    a, b = (a, b)[::sign]
    if score.better:
        return f"{a} scores more than {b}{where}, by {evidence}."
    text = f"{a} and {b} are too close to call on score{where}: the gap is {evidence}."
    return text + (_COULD_BE_CHANCE if score.p_value <= ALPHA else "")


def _on_wins_too(pair: Comparison, a: str, b: str) -> str:
    """Short, for after a sentence on the scores."""
    if pair.only_a == pair.only_b == 0:
        return "No game was won by only one of them."
    ahead, _, evidence = _win_gap(pair, a, b)
    if pair.better:
        return f"{ahead} wins more often, by {evidence}."
    text = f"Their win rates are too close to call: the gap is {evidence}."
    return text + (_COULD_BE_CHANCE if pair.p_value <= ALPHA else "")


def _win_gap(pair: Comparison, a: str, b: str) -> tuple[str, str, str]:
    """Who is ahead, who is behind, and by how much."""
    assert pair.difference is not None and pair.difference_ci is not None
    gap, (low, high) = pair.difference * 100, (x * 100 for x in pair.difference_ci)
    if gap < 0:
        a, b, gap, low, high = b, a, -gap, -high, -low
    return a, b, f"{gap:.1f} points ({low:.1f} to {high:.1f}, {_p_value(pair.p_value)})"


def _on_wins(pair: Comparison, a: str, b: str, where: str) -> str:
    if pair.difference is None or pair.difference_ci is None:
        return f"{a} and {b} have no games in common{where}."
    if pair.only_a == pair.only_b == 0:
        return f"{a} and {b} won and lost the very same games{where}: too close to call."
    a, b, evidence = _win_gap(pair, a, b)
    if pair.better:
        return f"{a} is better than {b}{where}, by {evidence}."
    text = f"{a} and {b} are too close to call{where}: the gap is {evidence}."
    if pair.p_value <= ALPHA:
        text += _COULD_BE_CHANCE
    if pair.games_to_decide:
        text += f" A gap of that size would take about {pair.games_to_decide:,} games to show."
    return text
