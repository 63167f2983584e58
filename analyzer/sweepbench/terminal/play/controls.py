"""Turns what the player does into moves. A game gets the hands that its kind of move calls for."""

from dataclasses import dataclass

import msgspec

from sweepbench.games.base import Game, Match

Spot = tuple[int, int]


@dataclass(frozen=True)
class Hands:
    points: bool  # Whether moves are aimed at a tile. If not, they are directions.
    solver: str
    keys: tuple[tuple[str, str], ...]


POINTING = Hands(
    True,
    "exact",
    (
        ("space", "open"),
        ("f", "flag"),
        ("h", "hint"),
        ("s", "solve"),
        ("v", "solver's view"),
        ("o", "odds"),
        ("n", "new"),
        ("q", "quit"),
    ),
)
SLIDING = Hands(
    False,
    "expectimax",
    (
        ("←↑↓→", "slide"),
        ("h", "one move"),
        ("s", "play on"),
        ("v", "solver's view"),
        ("n", "new"),
        ("q", "quit"),
    ),
)


def hands_for(game: Game) -> Hands:
    return SLIDING if "direction" in game.move_type.__struct_fields__ else POINTING


def _move(game: Game, match: Match, **fields: object) -> int:
    return match.encode(msgspec.convert(fields, game.move_type))


def slide(game: Game, match: Match, direction: str) -> list[int]:
    """Nothing, if no tile would move: a player's idle keys must not stall the game."""
    move = _move(game, match, direction=direction)
    return [move] if game.replay(match.id, [*match.moves, move]).tiles() != match.tiles() else []


def reveal(game: Game, match: Match, spot: Spot) -> list[int]:
    """A flag protects its cell. A number that has all its flags opens its other neighbours."""
    (x, y), tiles = spot, match.tiles()
    targets = [spot] if tiles[y][x].kind == "hidden" else []
    if tiles[y][x].text.isdigit():
        around = {
            (nx, ny): tiles[ny][nx].kind
            for ny in range(max(y - 1, 0), min(y + 2, len(tiles)))
            for nx in range(max(x - 1, 0), min(x + 2, len(tiles[0])))
        }
        if list(around.values()).count("flag") == int(tiles[y][x].text):
            targets = [near for near, kind in around.items() if kind == "hidden"]
    return [_move(game, match, x=x, y=y, action="click") for x, y in targets]


def toggle_flag(game: Game, match: Match, spot: Spot) -> list[int]:
    x, y = spot
    action = {"hidden": "flag", "flag": "unflag"}.get(match.tiles()[y][x].kind)
    return [_move(game, match, x=x, y=y, action=action)] if action else []
