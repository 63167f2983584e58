"""`sweepbench solvers`."""

import click

from sweepbench.cli import options


@click.command("solvers")
@options.game
@options.as_json
def command(game: str, as_json: bool) -> None:
    """List the built-in solvers."""
    from sweepbench.games import game_named
    from sweepbench.solvers.builtins import builtins
    from sweepbench.terminal.console import out, plain_table, plain_text, print_json

    rows = [(x.spec, x.language.title, x.description) for x in builtins(game_named(game).name)]
    if as_json:
        print_json([dict(zip(("solver", "language", "description"), x, strict=True)) for x in rows])
        return
    table = plain_table()
    table.add_column("solver", style="bold", no_wrap=True)
    table.add_column("language", no_wrap=True)
    table.add_column("how it plays")
    for row in rows:
        table.add_row(*map(plain_text, row))
    out().print(table)
