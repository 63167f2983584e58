"""Results as tables for people: every cell is finished text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweepbench.analysis.summary import Result
from sweepbench.games.base import Game
from sweepbench.games.optional import Column
from sweepbench.text import interval, one_line, percent


class TableColumn(NamedTuple):
    title: str
    cells: list[str]
    is_text: bool = False  # If not, it holds figures, and is set to the right.
    meaning: str = ""
    drop_order: int = 0  # As in `Column`.
    is_main: bool = False  # Whether it holds the figure to look at first.


Table = list[TableColumn]


_MEANINGS = {
    "95% interval": "Where the true win rate very likely lies, given this many games.",
    "luck-adjusted": "The win rate with the luck of each guess subtracted. It estimates the same "
    "thing, more tightly.",
    "ms a game": "The time spent waiting for the solver.",
    "other endings": "Games that were neither won nor lost. They count as played and not won.",
}


def results_table(results: Sequence[Result], game: Game, one_board: bool = False) -> Table:
    """Without the columns that would be empty, or that `one_board` leaves to a heading."""

    def column(
        title: str, show: Callable[[Result], str], is_text: bool = False, drop_order: int = 0
    ) -> TableColumn:
        return TableColumn(
            title, [*map(show, results)], is_text, _MEANINGS.get(title, ""), drop_order
        )

    table = [
        column("solver", lambda x: one_line(x.solver), is_text=True),
        column("board", lambda x: "" if one_board else x.board, is_text=True),
        column("games", lambda x: "" if one_board else f"{x.games:,}"),
        column("win rate", lambda x: percent(x.win_rate))._replace(is_main=True),
        column("95% interval", lambda x: interval(x.win_rate_ci)),
        column("luck-adjusted", _adjusted, drop_order=5),
        *_game_columns(results, game.metrics.columns if game.metrics else ()),
        column("ms a game", lambda x: _milliseconds(x.ms_per_game)),
        column("other endings", _other_endings, is_text=True, drop_order=2),
    ]
    return _with_dashes([each for each in table if any(each.cells)])


def further_tables(results: Sequence[Result], game: Game) -> list[Table]:
    """The game's other tables, then time and memory. A title heads the column of solvers."""
    tables = game.metrics.tables([x.game_fields for x in results]) if game.metrics else {}
    columns = {title: _game_columns(results, each) for title, each in tables.items()}
    if any(result.slowest_move_ms for result in results):
        columns["solver"] = _peak_columns(results)
    solvers = [one_line(result.solver) for result in results]
    return [
        _with_dashes([TableColumn(title, solvers, is_text=True), *each])
        for title, each in columns.items()
    ]


def _peak_columns(results: Sequence[Result]) -> Table:
    memory = [f"{x.peak_memory_mb:,.0f} MB" if x.peak_memory_mb else "" for x in results]
    times = [f"{_milliseconds(x.slowest_move_ms)} ms" if x.slowest_move else "" for x in results]
    moves = [
        f"move {x.slowest_move} of {x.slowest_move_id}" if x.slowest_move else "" for x in results
    ]
    return [
        TableColumn("peak memory", memory),
        TableColumn("slowest move", times),
        TableColumn("where", moves, is_text=True),
    ]


def _game_columns(results: Sequence[Result], columns: Sequence[Column]) -> Table:
    rows = [result.game_fields | {"moves_per_game": result.moves_per_game} for result in results]
    return [
        TableColumn(x.title, [x.show(row) or "" for row in rows], False, x.meaning, x.drop_order)
        for x in columns
    ]


def _with_dashes(table: Table) -> Table:
    return [column._replace(cells=[cell or "–" for cell in column.cells]) for column in table]


def _milliseconds(ms: float | None) -> str:
    return "–" if ms is None else f"{ms:,.0f}" if ms >= 100 else f"{ms:.{1 if ms >= 1 else 2}f}"


def _adjusted(result: Result) -> str:
    if result.adjusted_win_rate_ci is None:
        return ""
    low, high = result.adjusted_win_rate_ci
    return f"{percent(result.adjusted_win_rate)} ±{(high - low) * 50:.1f}"


def _other_endings(result: Result) -> str:
    others = ((name, n) for name, n in result.outcomes.items() if name not in ("won", "lost"))
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in others)
