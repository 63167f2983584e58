"""`sweepbench setup`: show the toolchains, and install missing ones."""

import platform
import sys

import click

from sweepbench.solvers.build.installer import install
from sweepbench.solvers.build.languages import LANGUAGES, language_named
from sweepbench.solvers.build.toolchains import Installation, Toolchain


@click.command("setup")
@click.argument("languages", nargs=-1, metavar="[LANGUAGE]...")
def command(languages: tuple[str, ...]) -> None:
    """Show the toolchains and install missing ones.

    Name a language, such as js or java, to install what it needs without being asked. Toolchains
    come from conda-forge and go into your cache folder, so no root is needed.
    """
    keys = dict.fromkeys(key for name in languages or LANGUAGES for key in _keys_needed(name))
    missing = [
        toolchain for key in keys if not _show(key) and (toolchain := LANGUAGES[key].toolchain)
    ]
    if missing and not languages and not (sys.stdin.isatty() and sys.stderr.isatty()):
        click.echo(f"To install: sweepbench setup {' '.join(each.language for each in missing)}")
        return
    for toolchain in missing:
        if languages or click.confirm(f"Install {toolchain.title}?", default=True, err=True):
            click.echo(f"Installing {toolchain.title} from conda-forge...", err=True)
            _show_found(toolchain, install(toolchain))


def _keys_needed(name: str) -> list[str]:
    """A language's key, after those of the languages whose toolchains it needs too."""
    language = language_named(name)
    others = language.toolchain.needs if language.toolchain else ()
    return [*(other.language for other in others), language.key]


def _show(key: str) -> bool:
    """Print a language's line, and tell whether it is ready for use."""
    if (toolchain := LANGUAGES[key].toolchain) is None:
        _row(key, f"Python {platform.python_version()}", sys.executable)
    elif found := toolchain.find():
        _show_found(toolchain, found)
    else:
        _row(key, "missing", toolchain.why_missing())
        return False
    return True


def _show_found(toolchain: Toolchain, found: Installation) -> None:
    _row(toolchain.language, f"{toolchain.title} {found.version}", str(found.program))


def _row(key: str, state: str, detail: str) -> None:
    click.echo(f"{key:<8}{state:<19} {click.format_filename(detail)}")
