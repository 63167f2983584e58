"""A summary in sentences and cells, the same in every format."""

from collections.abc import Callable, Sequence

from sweepbench.analysis.comparisons import Comparison, ScoreGap
from sweepbench.analysis.faults import FaultGroup
from sweepbench.analysis.summary import Interval, Result, Summary
from sweepbench.games.base import Column, Game
from sweepbench.text import counted, one_line, percent

_WENT_WRONG = {
    "crashed": "crashed",
    "timeout": "ran out of time",
    "illegal": "made an illegal move",
    "stalled": "stalled",
}
_COULD_BE_CHANCE = " Among this many comparisons, that could be chance."
_FIXES = {
    "timeout": "Allow more time with --move-timeout, or see it happen:",
}


def heading(summary: Summary) -> str:
    rules = [f"{key.replace('_', ' ')} {x}" for key, x in summary.settings.items() if x is not None]
    return ", ".join([summary.game.capitalize(), *rules, f"seed {summary.seed}"])


def interval(bounds: Interval | None) -> str:
    return "–" if bounds is None else f"{bounds[0] * 100:.1f}–{percent(bounds[1])}"


def milliseconds(ms: float | None) -> str:
    return "–" if ms is None else f"{ms:,.0f}" if ms >= 100 else f"{ms:.{1 if ms >= 1 else 2}f}"


def _adjusted(result: Result) -> str | None:
    if result.adjusted_win_rate_ci is None:
        return None
    low, high = result.adjusted_win_rate_ci
    return f"{percent(result.adjusted_win_rate)} ±{(high - low) * 50:.1f}"


def _not_finished(result: Result) -> str | None:
    odd = [
        f"{count:,} {name.replace('_', ' ')}"
        for name, count in result.outcomes.items()
        if name not in ("won", "lost")
    ]
    return ", ".join(odd) or None


def columns(results: list[Result], game: Game) -> dict[str, list[str]]:
    """The results table by column, without the columns that would be empty."""
    show: dict[str, Callable[[Result], str | None]] = {
        "solver": lambda x: one_line(x.solver),
        "board": lambda x: x.board,
        "games": lambda x: f"{x.games:,}",
        "win rate": lambda x: percent(x.win_rate),
        "95% interval": lambda x: interval(x.win_rate_ci),
        "luck-adjusted": _adjusted,
    }
    cells = {title: [cell(x) for x in results] for title, cell in show.items()}
    cells |= _own_cells(results, game.columns)
    cells["ms a game"] = [milliseconds(x.ms_per_game) for x in results]
    cells["other endings"] = [_not_finished(x) for x in results]
    return {title: [x or "–" for x in column] for title, column in cells.items() if any(column)}


def further_tables(results: list[Result], game: Game) -> list[dict[str, list[str]]]:
    """The game's other tables by column. The title of each heads its column of solvers."""
    tables = []
    for title, own in game.tables([result.figures for result in results]).items():
        cells = {x: [cell or "–" for cell in y] for x, y in _own_cells(results, own).items()}
        tables.append({title: [one_line(x.solver) for x in results]} | cells)
    return tables


def _own_cells(results: list[Result], own: Sequence[Column]) -> dict[str, list[str | None]]:
    rows = [result.figures | {"moves_per_game": result.moves_per_game} for result in results]
    return {column.title: [column.show(row) for row in rows] for column in own}


def result_sentence(result: Result) -> str:
    if not result.games:
        return f"{one_line(result.solver)} has played no games on {result.board}."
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
    words = f"{a} and {b} are too close to call on score{where}: the gap is {evidence}."
    return words + (_COULD_BE_CHANCE if score.p_value <= 0.05 else "")


def _on_wins_too(pair: Comparison, a: str, b: str) -> str:
    """Short, for after a sentence on the scores."""
    if pair.only_a == pair.only_b == 0:
        return "No game was won by only one of them."
    ahead, _, evidence = _win_gap(pair, a, b)
    if pair.better:
        return f"{ahead} wins more often, by {evidence}."
    words = f"Their win rates are too close to call: the gap is {evidence}."
    return words + (_COULD_BE_CHANCE if pair.p_value <= 0.05 else "")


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
    words = f"{a} and {b} are too close to call{where}: the gap is {evidence}."
    if pair.p_value <= 0.05:
        words += _COULD_BE_CHANCE
    if pair.games_to_decide:
        words += f" A gap of that size would take about {pair.games_to_decide:,} games to show."
    return words


def comparison_sentences(summary: Summary) -> list[str]:
    several = len({result.board for result in summary.results}) > 1
    return [comparison_sentence(pair, several) for pair in summary.comparisons]


def trouble_sentence(trouble: FaultGroup) -> str:
    return (
        f"{one_line(trouble.solver)} {_WENT_WRONG[trouble.outcome]} in "
        f"{counted(trouble.count, 'game')}: {one_line(trouble.detail, 600)}"
    )


def trouble_place(trouble: FaultGroup) -> str:
    first = "The first was" if trouble.count > 1 else "That was"
    return f"{first} on turn {trouble.turn:,} of game {trouble.index:,} on {trouble.board}."


def trouble_fix(trouble: FaultGroup) -> str:
    return _FIXES.get(trouble.outcome, "See it happen:")
