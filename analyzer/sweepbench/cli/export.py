"""`sweepbench export`."""

import contextlib
import sys
from pathlib import Path

import click

from sweepbench.cli import options


@click.command("export")
@options.run_file
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["jsonl", "csv"], case_sensitive=False),
    default="jsonl",
    show_default=True,
    help="jsonl has every move; csv has one row a game.",
)
@click.option("--logs", is_flag=True, help="Add the solver's notes, output and stack traces.")
def command(path: Path | None, file_format: str, logs: bool) -> None:
    """Write a run's games to stdout, one record each, by board, solver and index."""
    import msgspec

    from sweepbench.reports.export import exported_game
    from sweepbench.storage.run_file import RunFile
    from sweepbench.storage.run_paths import named_or_newest

    # Unlike the other commands, this one has no reason to go on once its reader has gone.
    with (
        RunFile(named_or_newest(path)) as run,
        contextlib.suppress(BrokenPipeError),
        open(sys.stdout.fileno(), "wb", closefd=False) as pipe,
    ):
        if file_format == "csv":
            from sweepbench.reports.csv import csv_lines, write_byte_order_mark
            from sweepbench.reports.flat_tables import game_rows

            write_byte_order_mark(pipe, lambda: game_rows(run, logs))
            pipe.writelines(csv_lines(game_rows(run, logs)))
            return
        for record in run.all_records():
            pipe.write(msgspec.json.encode(exported_game(run, record, logs)) + b"\n")
