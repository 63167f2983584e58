"""The games. They do no I/O, and know nothing of processes or colours."""

from sweepbench.errors import InputError
from sweepbench.games.base import Game
from sweepbench.games.minesweeper.game import Minesweeper
from sweepbench.games.twenty48.game import Twenty48

GAMES: dict[str, Game] = {game.name: game for game in (Minesweeper(), Twenty48())}
DEFAULT_GAME = "minesweeper"


def game_named(name: str) -> Game:
    if name.lower() not in GAMES:
        raise InputError(f"There is no game {name!r}. Choose from {', '.join(GAMES)}.")
    return GAMES[name.lower()]


def game_of(game_id: str) -> Game:
    """The game that an id belongs to. The default game explains an id that fits none."""
    return next((game for game in GAMES.values() if game.owns(game_id)), GAMES[DEFAULT_GAME])
