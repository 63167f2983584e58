"""Shows a programme of games: on a full screen in a terminal, and as plain text elsewhere."""

import sys
import time

from sweepbench.terminal.console import out, shown
from sweepbench.terminal.viewer.panels import draw_stage, has_colour, move_line
from sweepbench.terminal.viewer.sources import Programme
from sweepbench.text import one_line
from sweepbench.views.replay import Replay

_LOG_LINES = 20


def view(programme: Programme, speed: float, runs_on: bool, from_end: bool = False) -> None:
    """Without `runs_on`, a terminal waits for keys after a game, and plain text stops at one."""
    try:
        reels = programme.next_game()
        if reels and sys.stdout.isatty() and sys.stdin.isatty() and not out().is_dumb_terminal:
            for reel in reels if from_end else ():
                reel.seek(len(reel.frames))
            _on_screen(programme, reels, speed, runs_on)
            return
        while reels:
            for reel in reels:
                _print_moves(reel)
            _print_ending(reels)
            reels = programme.next_game() if runs_on else None
    finally:
        programme.close()


def _on_screen(programme: Programme, reels: list[Replay], speed: float, runs_on: bool) -> None:
    from sweepbench.terminal.viewer.app import Theatre

    theatre = Theatre(programme, reels, speed, has_colour(out()), runs_on)
    theatre.run(mouse=False)
    _print_ending(theatre.reels)  # The full screen is gone, so leave the last picture behind.
    if theatre.interrupted:
        raise KeyboardInterrupt


def _print_moves(reel: Replay) -> None:
    while reel.outcome is None:
        time.sleep(0.01)
    out().print(shown(f"{one_line(reel.label)} plays {reel.id}", "bold"), soft_wrap=True)
    for position, frame in enumerate(reel.frames, 1):
        reel.seek(position)
        note = "\n     ".join((frame.note or "").splitlines())
        out().print(move_line(reel) + shown(f"  {note}".rstrip(), "italic"), soft_wrap=True)
    out().print()


def _print_ending(reels: list[Replay]) -> None:
    console = out()
    scene = reels[0].scene()
    wide = max(console.width, (scene.tile_size(colour=False)[0] * scene.size[0] + 2) * len(reels))
    console.print(shown(f"Game {reels[0].id}", "dim"), soft_wrap=True)
    if console.is_terminal:
        console.print(draw_stage(reels, console.width, None, has_colour(console)))
    else:
        console.width = wide
        console.print(draw_stage(reels, wide, None, colour=False))
    for reel in reels:
        output = reel.log.splitlines()[-_LOG_LINES:] + (reel.trace or "").splitlines()
        if output and reel.at_end:
            console.print(shown(f"\nLast output of {one_line(reel.label)}:", "bold"))
            console.print(shown("\n".join(f"  {line}" for line in output)), soft_wrap=True)
