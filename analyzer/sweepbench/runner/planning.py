"""Checks what the user asked for, and turns it into a plan before anything is played."""

import dataclasses
import platform
from collections.abc import Sequence
from pathlib import Path

from sweepbench import __version__
from sweepbench.config import RunConfig
from sweepbench.errors import InputError, SolverError
from sweepbench.games import game_named
from sweepbench.games.base import Game
from sweepbench.games.optional import Rules
from sweepbench.games.selection import Selection, select_games
from sweepbench.runner.board_files import read_board_files
from sweepbench.solvers.build.fingerprints import (
    UNREADABLE,
    changed_sources,
    changed_while_playing,
    file_hash,
    fingerprint,
)
from sweepbench.solvers.labels import labels
from sweepbench.solvers.spec import SolverSpec, parse_specs, warn_of_ignored_options
from sweepbench.storage.plan import COPIED_FIELDS, Plan, SolverEntry
from sweepbench.storage.run_file import RunFile
from sweepbench.text import Say, command_line

_MAX_NAMED = 5
# The flags that a run's command repeats.
_REPEATED = (
    *("boards", "game", "rules", "games", "move_timeout", "start_timeout", "boards_from"),
    *("fresh", "keep_going", "until_decided", "margin", "grade", "notes"),
)


def plan_run(
    config: RunConfig, say: Say, in_memory: Sequence[SolverSpec] = ()
) -> tuple[Plan, list[SolverSpec]]:
    """Raises InputError."""
    game = game_named(config.game)
    specs = parse_specs(config.solvers, game.name, Path.cwd(), in_memory)
    if config.cluster and in_memory:
        raise InputError("A solver in memory cannot play on a cluster. Put it in a file.")
    warn_of_ignored_options(specs, say)
    rules, board_sets = select_for(specs, config, say)
    if config.until_decided and (len(specs), len(board_sets)) != (2, 1):
        raise InputError("--until-decided compares two solvers on one board. Name just those.")
    if config.margin:
        check_margin_applies(game, len(specs))
    can_adjust = bool(config.grade and game.grader and board_sets[0].is_random)
    labelled = zip(specs, labels(specs), strict=True)
    texts = [spec.text for spec in specs]
    command = ["run" if len(specs) == 1 else "compare", *texts, *config.flags(*_REPEATED)]
    remark = "# From Python, with the settings of: " if in_memory else ""
    plan = Plan(
        **{name: getattr(config, name) for name in COPIED_FIELDS - {"game"}},
        game=game.name,
        rules=rules,
        board_sets=board_sets,
        solvers=[SolverEntry(spec.text, label, fingerprint(spec)) for spec, label in labelled],
        stops_on_adjusted=config.until_decided and can_adjust,
        command=remark + command_line(*command, "--seed", config.seed),
        versions={"sweepbench": __version__, "python": platform.python_version()},
    )
    return plan, specs


def check_margin_applies(game: Game, solvers: int) -> None:
    if solvers < 2:
        raise InputError("--margin is for comparing solvers, and there is only one. Drop it.")
    if game.metrics and game.metrics.scored:
        raise InputError(
            f"--margin is about win rates, and solvers of {game.name} differ in score too. Drop it."
        )


def select_for(specs: Sequence[SolverSpec], config: RunConfig, say: Say) -> Selection:
    """The games to play. Where the user chose no rules, they are those that a solver needs."""
    required = next((x.api.required for x in specs if x.api and x.api.required), None)
    if required and not config.boards_from:
        boards = config.boards or ((required.board,) if required.board else ())
        fitted = dataclasses.replace(
            config, rules=config.rules or {**required.rules}, boards=boards
        )
        if fitted != config:
            say(required.notice)
        config = fitted
    files = read_board_files(config.boards_from, config.games) if config.boards_from else None
    selection = select_games(config, files)
    for board_set in selection.board_sets:
        check_rules(specs, selection.rules, board_set.board, from_files=bool(files))
    return selection


def check_rules(
    specs: Sequence[SolverSpec], rules: Rules, board: str | None = None, from_files: bool = False
) -> None:
    """Refuse a solver whose API cannot play under these rules, or on this board."""
    for spec in specs:
        if not (required := spec.api.required if spec.api else None):
            continue
        is_wrong_board = board and required.board and board != required.board
        if is_wrong_board or not required.rules.items() <= rules.items():
            conflict = required.file_conflict if from_files else required.conflict
            raise InputError(f"{spec.text} {conflict}")


def specs_to_resume(run: RunFile, in_memory: Sequence[SolverSpec] = ()) -> list[SolverSpec]:
    """The run's solvers, which must be as they were. Those that failed get another chance."""
    plan, texts = run.plan, [solver.spec for solver in run.plan.solvers]
    folder = run.folder if run.folder.is_dir() else Path.cwd()
    try:
        specs = parse_specs(texts, plan.game, folder, in_memory)
    except InputError:  # The run file may have been moved away from its solvers.
        specs = parse_specs(texts, plan.game, Path.cwd(), in_memory)
    have_played = {series.solver_index for series in plan.all_series() if any(run.outcomes(series))}
    for index, (solver, spec) in enumerate(zip(plan.solvers, specs, strict=True)):
        if solver.failure is not None and index not in have_played:
            # It never started, and may have been put right.
            solver.sources, solver.libraries = fingerprint(spec), {}
        if changed := _changes(spec, plan, index):
            raise InputError(
                f"{solver.label} has changed since this run began ({changed}), so new games would "
                "not belong with the old. Restore the source, or start a new run."
            )
        solver.sources |= fingerprint(spec)  # An earlier release may have counted fewer files.
        solver.failure = None
    return specs


def check_unchanged(spec: SolverSpec, plan: Plan, index: int) -> None:
    """Once a solver is built: it must be the one that was planned. Raises SolverError."""
    if changed := _changes(spec, plan, index):
        raise SolverError(changed_while_playing(changed, plan.solvers[index].label))


def _changes(spec: SolverSpec, plan: Plan, index: int) -> str:
    """A library that has moved is compared later, when the solver loads it."""
    solver, same_release = plan.solvers[index], plan.versions.get("sweepbench") == __version__
    names = changed_sources(spec, solver.sources, same_release)
    libraries = () if names else solver.libraries.values()  # Some of them are sources too.
    names += [x.path for x in libraries if file_hash(x.path) not in (x.digest, UNREADABLE)]
    more = f" and {len(names) - _MAX_NAMED:,} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(names[:_MAX_NAMED]) + more
