"""What `sweepbench screen` prints."""

from collections import Counter
from statistics import fmean

from sweepbench.games.minesweeper.board import ACTIONS, BoardSize
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.position_match import PositionMatch
from sweepbench.screen.bot.bot import Played
from sweepbench.screen.bot.view import View
from sweepbench.screen.vision.grid import UNSURE
from sweepbench.stats.proportions import wilson
from sweepbench.terminal.board import draw_board
from sweepbench.terminal.console import has_colour, out, plain_text, print_json, say, warn
from sweepbench.text import counted, interval, percent
from sweepbench.views.board_image import BoardImage


def found(view: View, board: BoardSize) -> str:
    return f"Found a {view.skin.name} board of {board} at {','.join(map(str, view.box))}."


def show_rehearsal(view: View, position: Position, puzzle: PositionMatch, as_json: bool) -> None:
    reading = view.reading()
    for doubt in reading.doubts():
        warn(doubt)
    moves = [(ACTIONS[move & 3], *puzzle.target(move)) for move in puzzle.moves]
    if as_json:
        steps = [
            {"action": action, "x": x, "y": y, "pixel": view.grid.centre(x, y)}
            for action, x, y in moves
        ]
        unsure = [{"x": x, "y": y} for x, y in reading.spots(UNSURE)]
        print_json(position._asdict() | {"region": view.box, "unsure": unsure, "moves": steps})
        return
    console = out()
    colour = has_colour(console)
    console.print(plain_text(found(view, position.board)), end="\n\n")
    scene = BoardImage(PositionMatch(position).tiles(), moves[-1][1:] if moves else None)
    console.print(draw_board(scene, colour), end="\n\n")
    for action, x, y in moves:
        console.print(f"It would {action} ({x}, {y}), at pixel {view.grid.centre(x, y)}.")
    if not moves:
        console.print("The solver has no move.")


def show_game(number: int, game: Played) -> None:
    line = f"Game {number}: {game.outcome.replace('_', ' ')} in {game.seconds:.1f} s."
    if game.detail:
        warn(f"{line} {game.detail}")
    else:
        say(line)


def show_games(
    solver: str, board: BoardSize, games: list[Played], complete: bool, as_json: bool
) -> None:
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
