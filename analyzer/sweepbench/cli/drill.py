"""`sweepbench drill`."""

import contextlib
import itertools
from collections.abc import Iterable
from pathlib import Path

import click

from sweepbench.cli import options


@click.command("drill")
@options.solver
@click.argument("source", metavar="[FROM]", type=options.PATH, required=False)
@click.option("--of", "whose", metavar="NAME", help="Only this solver's mistakes in the run.")
@click.option("-n", "--most", type=click.IntRange(1, 10**9), help="At most this many positions.")
@click.option("--save", type=options.PATH, metavar="DIR", help="Keep the positions as files.")
@options.timeouts
@options.as_json
def command(
    solver: str,
    source: Path | None,
    whose: str | None,
    most: int | None,
    save: Path | None,
    move_timeout: float,
    start_timeout: float,
    as_json: bool,
) -> int:
    """Put the positions where a run went wrong to SOLVER, and exit 1 if it still errs there.

    FROM is a run (by default the newest), a position file, or a folder of them. The solver may
    flag as it likes; its first click is graded.

    \b
    sweepbench drill Solver.py --save positions
    sweepbench drill Solver.py positions
    """
    from sweepbench.games import DEFAULT_GAME, GAMES
    from sweepbench.runner.session import players, refuse_if_no_takeover, specs_of
    from sweepbench.solvers.protocol.client import Manners
    from sweepbench.solvers.warmup import warm_grading
    from sweepbench.storage.query import solver_number
    from sweepbench.storage.run_file import RunFile
    from sweepbench.storage.run_paths import may_be_run, named_or_newest
    from sweepbench.terminal.console import say
    from sweepbench.terminal.output.drill import DrillSheet
    from sweepbench.terminal.progress import progress_bar
    from sweepbench.workflows import drill as drills

    source = named_or_newest(source)
    with contextlib.ExitStack() as stack:
        run = stack.enter_context(RunFile(source)) if may_be_run(source) else None
        game = run.game if run else GAMES[DEFAULT_GAME]
        specs = specs_of([solver], game)
        refuse_if_no_takeover(specs[0])
        warm_grading(game, say)
        positions: Iterable[drills.Drill]
        if run:
            positions = drills.drills_in_run(run, solver_number(run, whose) if whose else None)
        else:
            positions = drills.drills_in_files(source, game)
        manners = Manners(move_timeout, start_timeout)
        (player,) = stack.enter_context(players(specs, game, manners, say))
        player.launch()
        sheet = DrillSheet(player.program.label)
        with progress_bar() as bar:
            for drill in bar.track(itertools.islice(positions, most), description="Drilling"):
                if save:
                    drills.save_drill(drill, save)
                sheet.add(drills.attempt(player, drill))
    sheet.show(as_json)
    return int(bool(sheet.failures))
