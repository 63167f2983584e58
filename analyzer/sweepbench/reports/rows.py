"""A run as flat rows, for spreadsheets and data frames."""

from collections.abc import Iterator
from typing import Any

from sweepbench.analysis.summary import Summary
from sweepbench.games.base import JsonDict
from sweepbench.reports.export import all_records, exported_game, identity
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile

GAME_COLUMNS = (
    "solver",
    "board",
    "index",
    "id",
    "outcome",
    "detail",
    "won",
    "cause",
    "moves",
    "ms",
)
MOVE_COLUMNS = ("solver", "board", "index", "move")
RESULT_COLUMNS = ("solver", "board", "games", "wins", "win_rate")


class Layout:
    """Spreads nested fields over columns. It must see every row before it lays any out."""

    def __init__(self, first: tuple[str, ...] = ()) -> None:
        self._parts: dict[str, dict[str, None]] = {name: {} for name in first}

    def see(self, row: JsonDict) -> None:
        for name, value in row.items():
            parts = self._parts.setdefault(name, {})
            if isinstance(value, dict):
                parts |= dict.fromkeys(value)

    @property
    def columns(self) -> list[str]:
        return [
            f"{name}_{part}" if part else name
            for name, parts in self._parts.items()
            for part in parts or [""]
        ]

    def cells(self, row: JsonDict) -> list[Any]:
        """A count that a row leaves out is zero, unless it lacks the whole group."""
        cells: list[Any] = []
        for name, parts in self._parts.items():
            value = row.get(name)
            if parts:
                cells += [None if value is None else value.get(part, 0) for part in parts]
            else:
                cells.append(0 if value == {} else value)
        return cells


Table = tuple[list[str], Iterator[list[Any]]]  # The columns, and the rows.


def results_table(summary: Summary) -> Table:
    rows = summary.document()["results"]
    for row in rows:
        row["advice"] = row["advice"] and row["advice"]["words"]
    return _table(rows, RESULT_COLUMNS)


def comparisons_table(summary: Summary) -> Table:
    return _table(summary.document()["comparisons"], ("a", "b", "board"))


def _table(rows: list[JsonDict], first: tuple[str, ...]) -> Table:
    layout = Layout(first)
    for row in rows:
        for name in [name for name in row if name.endswith("_ci")]:
            row[name] = dict(zip(("low", "high"), row[name] or (None, None), strict=True))
        layout.see(row)
    return layout.columns, map(layout.cells, rows)


def games_table(run: RunFile, logs: bool = False) -> Table:
    """It reads the run twice, first for the columns, so as to hold one row at a time."""
    layout = Layout(GAME_COLUMNS)
    for record in all_records(run, bulk=False):
        layout.see(_plain_facts(record.read_facts()))
    if logs:
        layout.see({"log": None, "trace": None})
    return layout.columns, (layout.cells(_game_row(run, x, logs)) for x in all_records(run, logs))


def _game_row(run: RunFile, record: GameRecord, logs: bool) -> JsonDict:
    facts = record.read_facts()
    row = _plain_facts(facts) | identity(run, record)
    row |= {
        "won": record.outcome == "won",
        "cause": run.game.cause(record.outcome, facts),
        "moves": record.moves,
        "ms": round(record.ms, 3),
    }
    if logs:
        story = record.story()
        row |= {"log": story.log, "trace": story.trace}
    return row


def _plain_facts(facts: JsonDict) -> JsonDict:
    """Single values, groups of counts and the spot. Anything deeper has no place in a row."""
    plain = {}
    for name, value in facts.items():
        if name == "spot" and value:
            plain[name] = dict(zip("xy", value, strict=True))
        elif not any(
            isinstance(x, list | dict) for x in (value.values() if type(value) is dict else [value])
        ):
            plain[name] = value
    return plain


def move_rows(run: RunFile, record: GameRecord) -> Iterator[JsonDict]:
    """`move` counts from 1, as replays do."""
    game, notes = exported_game(run, record), record.story().notes
    head = {name: game[name] for name in MOVE_COLUMNS[:-1]}
    for position, move in enumerate(game["moves"]):
        yield head | {"move": position + 1} | move | {"note": notes.get(position)}
