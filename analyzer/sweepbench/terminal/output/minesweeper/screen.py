"""What `sweepbench screen` prints."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from sweepbench.games.minesweeper.board import ACTIONS
from sweepbench.games.minesweeper.position_match import PositionMatch
from sweepbench.screen.bot.devices import Interrupted
from sweepbench.screen.bot.game_loop import ScreenBot, ScreenGame
from sweepbench.screen.vision.skin import UNSURE
from sweepbench.stats.proportions import wilson
from sweepbench.terminal.board import draw_board
from sweepbench.terminal.console import has_colour, out, plain_text, print_json, say, warn
from sweepbench.text import counted, interval, percent
from sweepbench.views.diagram import BoardDiagram


def _found(bot: ScreenBot) -> str:
    watcher = bot.watcher
    return f"Found a {watcher.skin.name} board of {bot.board} at {','.join(map(str, watcher.box))}."


def show_dry_run(bot: ScreenBot, match: PositionMatch, as_json: bool) -> None:
    watcher, position, reading = bot.watcher, bot.position, bot.watcher.reading()
    for warning in reading.warnings():
        warn(warning)
    moves = [(ACTIONS[move & 3], *match.target(move)) for move in match.moves]
    if as_json:
        steps = [
            {"action": action, "x": x, "y": y, "pixel": watcher.grid.centre(x, y)}
            for action, x, y in moves
        ]
        unsure = reading.unsure_json()
        print_json(position._asdict() | {"region": watcher.box, "unsure": unsure, "moves": steps})
        return
    console = out()
    console.print(plain_text(_found(bot)), end="\n\n")
    image = BoardDiagram(PositionMatch(position).tiles(), moves[-1][1:] if moves else None)
    console.print(draw_board(image, has_colour(console)), end="\n\n")
    for action, x, y in moves:
        console.print(f"It would {action} ({x}, {y}), at pixel {watcher.grid.centre(x, y)}.")
    if reading.points(UNSURE):
        console.print("It would not play until every tile can be read. Uncover them, or zoom in.")
    elif not moves:
        console.print("The solver has no move.")


def show_play(bot: ScreenBot, games: Iterator[ScreenGame], count: int, as_json: bool) -> None:
    """A line as each game ends, and a summary of the finished ones however play ends."""
    say(f"{_found(bot)} Press Escape or move the mouse to stop.")
    played: list[ScreenGame] = []
    try:
        for number, game in enumerate(games, 1):
            played.append(game)
            line = f"Game {number}: {game.outcome.replace('_', ' ')} in {game.seconds:.1f} s."
            if game.detail:
                warn(f"{line} {game.detail}")
            else:
                say(line)
    except Interrupted as interruption:
        say(str(interruption))
        raise
    finally:
        _show_summary(bot, played, len(played) == count, as_json)


def _show_summary(bot: ScreenBot, games: list[ScreenGame], complete: bool, as_json: bool) -> None:
    solver, board = bot.client.program.label, bot.board
    outcomes = Counter(game.outcome for game in games)
    wins, count = outcomes["won"], len(games)
    seconds = fmean(game.seconds for game in games) if games else None
    if as_json:
        print_json(
            {
                "solver": solver,
                "board": str(board),
                "complete": complete,
                "games": count,
                "wins": wins,
                "win_rate": wins / count if games else None,
                "win_rate_ci": wilson(wins, count),
                "outcomes": outcomes,
                "seconds_per_game": seconds,
                "played": [game._asdict() for game in games],
            }
        )
    elif games:
        rate = f"{percent(wins / count)} (95% interval {interval(wilson(wins, count))})"
        line = f"{solver} won {wins} of {counted(count, 'game')} on {board}: {rate}"
        out().print(plain_text(f"{line}, {seconds:.1f} s a game."), soft_wrap=True)
