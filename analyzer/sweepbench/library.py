"""Runs and comparisons from Python, and saved runs as pandas frames."""

import contextlib
import dataclasses
import difflib
import os
import warnings
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from sweepbench.analysis.examples import named_games
from sweepbench.analysis.summary import Summary
from sweepbench.errors import InputError, SolverError
from sweepbench.reports import headline, rows, sentences
from sweepbench.reports.write import check_targets, publish
from sweepbench.runner.batch import play_batch
from sweepbench.runner.planning import Request, Venue
from sweepbench.storage.merged import caveats, open_runs, summarize_runs
from sweepbench.storage.query import GameFilter, board_named, matching
from sweepbench.storage.run_file import RunFile
from sweepbench.storage.run_paths import named_or_newest, new_run
from sweepbench.terminal.progress import BatchProgress

Place = str | os.PathLike[str]


class Run:
    """A saved run, or several of the same boards. It keeps no file open."""

    def __init__(self, *paths: Place) -> None:
        self.paths = [Path(path).absolute() for path in paths or [named_or_newest(None)]]
        with self._open() as saved:
            self._game = saved.game
            for message in caveats(saved):
                warnings.warn(message, stacklevel=3)

    @property
    def path(self) -> Path:
        """The run file, or the first of several."""
        return self.paths[0]

    def _open(self) -> contextlib.AbstractContextManager[RunFile]:
        """By the short paths, since they end up in reports that are passed around."""
        here = Path.cwd()
        return open_runs([x.relative_to(here) if x.is_relative_to(here) else x for x in self.paths])

    @cached_property
    def _summary(self) -> Summary:
        with self._open() as saved:
            return summarize_runs(saved)

    def summary(self) -> dict[str, Any]:
        """What `sweepbench report --json` prints."""
        return self._summary.document()

    def results(self) -> pd.DataFrame:
        """A row for each solver and board."""
        return _frame(rows.results_table(self._summary))

    def comparisons(self) -> pd.DataFrame:
        """A row for each pair of solvers and board."""
        return _frame(rows.comparisons_table(self._summary))

    def games(self, logs: bool = False) -> pd.DataFrame:
        """A row for each game. With `logs`, also the solver's output and stack trace."""
        with self._open() as saved:
            return _frame(rows.games_table(saved, logs))

    def moves(
        self,
        *,
        solver: str | None = None,
        board: str | None = None,
        index: int | None = None,
        outcome: str | None = None,
        cause: str | None = None,
    ) -> pd.DataFrame:
        """A row for each move of the games that fit. A large run has millions."""
        columns: dict[str, list[Any]] = {name: [] for name in rows.MOVE_COLUMNS}
        with self._open() as saved:
            wanted = GameFilter(
                None, index, solver, board and board_named(saved, board), outcome, cause
            )
            for found in matching(saved, wanted):
                for row in rows.move_rows(saved, saved.record(*found[:3]) or found):
                    for name, value in row.items():
                        columns.setdefault(name, []).append(value)
        return pd.DataFrame(columns)

    def report(
        self,
        html: Place | None = None,
        *,
        charts: Place | None = None,
        include: Iterable[str | int] = (),
    ) -> None:
        """Write the page to the file `html`, the charts to the folder `charts`, or both."""
        if html is None and charts is None:
            raise InputError('Say what to write, as in report("report.html").')
        page, folder = (None if place is None else Path(place) for place in (html, charts))
        check_targets(page, folder)
        with self._open() as saved:
            named = named_games(saved, [str(game) for game in _listed(include)])
            publish(saved, summarize_runs(saved), page, folder, named)

    def __repr__(self) -> str:
        summary = self._summary
        lines = [
            headline.headline(summary),
            *headline.evidence(summary),
            *headline.warnings(summary),
        ]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from markupsafe import escape

        table = pd.DataFrame(sentences.columns(self._summary.results, self._game))
        lines = "".join(f"<p>{escape(line)}</p>" for line in repr(self).splitlines())
        # The classes keep a notebook from setting dollar signs as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore">{lines}{table.to_html(index=False)}</div>'
        )


def open_run(*paths: Place) -> Run:
    """Open a run file; with none, the newest in sweepbench-runs/; with several, compare them."""
    return Run(*paths)


def run(solver: Place, **options: Any) -> Run:
    """Play a batch of games, as `sweepbench run` does.

    The options are that command's flags: `board` (one or a list), `games`, `seed`, `first_click`,
    `jobs`, `out`, `move_timeout`, `grade` and so on. Raises SweepbenchError for a bad option, or
    if the solver cannot play. Faults in single games are results, and give warnings.
    """
    return _play([solver], options)


def compare(*solvers: Place | Iterable[Place], **options: Any) -> Run:
    """Play the same boards with each solver, as `sweepbench compare` does.

    The options are those of `run`. A solver that cannot play gives a warning, unless none can.
    """
    listed = [solver for group in solvers for solver in _listed(group)]
    if len(listed) < 2:
        raise InputError("compare needs at least two solvers. For one, use sweepbench.run.")
    return _play(listed, options)


def _play(solvers: list[Any], options: dict[str, Any]) -> Run:
    out = options.pop("out", None)
    out = None if out is None else Path(out)
    request, venue = _read_options(solvers, options)
    plan, specs = request.plan()
    if remark := request.remark(plan.settings):
        warnings.warn(remark, stacklevel=3)
    with new_run(out, plan) as saved:
        with BatchProgress(saved, show_games=False) as progress:
            play_batch(saved, specs, venue, progress)
        failures = [f"{x.label}: {x.failure}" for x in saved.plan.solvers if x.failure is not None]
        if not saved.plan.playing:
            raise SolverError("\n".join(failures))
    played = Run(saved.path)
    for message in [*failures, *map(sentences.trouble_sentence, played._summary.faults)]:
        warnings.warn(message, stacklevel=3)
    return played


def _read_options(solvers: list[Any], options: dict[str, Any]) -> tuple[Request, Venue]:
    known = {field.name for kind in (Request, Venue) for field in dataclasses.fields(kind)}
    known = known - {"solvers", "fail_under"} | {"board", "out"}
    for name in options.keys() - known:
        near = difflib.get_close_matches(name, known, n=1) or sorted(known)
        raise InputError(f"There is no option {name!r}. Use {', '.join(near)}.")
    boards = [x for name in ("board", "boards") for x in _listed(options.pop(name, None) or ())]
    given = {name: _plain(value) for name, value in options.items() if value is not None}
    given |= {"solvers": list(map(_plain, solvers)), "boards": list(map(_plain, boards))}
    try:
        return (
            msgspec.convert(given, Request, dec_hook=_path),
            msgspec.convert(given, Venue, dec_hook=_path),
        )
    except msgspec.ValidationError as error:
        raise InputError(f"Bad option: {str(error).replace('$.', '')}") from None


def _path(_kind: type, value: Any) -> Path:
    return Path(value)


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.item() if isinstance(value, np.generic) else value


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _frame(table: rows.Table) -> pd.DataFrame:
    columns, rows = table
    return pd.DataFrame(rows, columns=columns)
