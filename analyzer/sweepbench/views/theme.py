"""The colours of a board, by the kind of tile. The terminal and the HTML page share them."""

from typing import NamedTuple


class Paint(NamedTuple):
    ink: str
    ground: str


_OPEN = "#1c1c1c"
_COVERED = "#585858"
_NUMBERS = (
    "#6c6c6c",
    "#5fafff",
    "#5fd75f",
    "#ff5f5f",
    "#d787ff",
    "#ffaf00",
    "#00d7d7",
    "#ffffff",
    "#b2b2b2",
)
# For 2048, from 2 up: warm to 64, then yellow and green to the goal, then cool beyond it.
_DARK_INK_TILES = (
    *("#eeeeee", "#ffd7af", "#ffaf5f", "#ff875f", "#ff87af", "#ff5f5f"),
    *("#ffff87", "#d7d75f", "#87d75f", "#5fd7af", "#ffd700"),
)
_LIGHT_INK_TILES = ("#005fd7", "#5f00d7", "#af00af", "#af005f", "#005f5f", "#000000")
_TILES = (
    Paint("#8a8a8a", "#4e4e4e"),
    *(Paint("#262626", ground) for ground in _DARK_INK_TILES),
    *(Paint("#ffffff", ground) for ground in _LIGHT_INK_TILES),
)
FRAME = "#303030"  # Around large tiles.

PAINTS = {
    **{f"tile{2**rank if rank else 0}": paint for rank, paint in enumerate(_TILES)},
    **{f"number{value}": Paint(ink, _OPEN) for value, ink in enumerate(_NUMBERS)},
    "hidden": Paint("#8a8a8a", _COVERED),
    "flag": Paint("#ff875f", _COVERED),
    "wrong_flag": Paint("#ffff5f", "#875f00"),
    "mine": Paint("#eeeeee", _COVERED),
    "exploded": Paint("#ffffff", "#d70000"),
}
COVERED = ("hidden", "flag", "mine")
LAST_MOVE = Paint("#000000", "#ffd75f")
MARKS = {"green": "#005f00", "red": "#870000", "yellow": "#878700", "blue": "#005f87"}

# What stands for a kind of tile in a terminal. Each reads without colour too.
GLYPHS = {"hidden": "·", "flag": "⚑", "wrong_flag": "x", "mine": "*", "exploded": "X"}
PLAIN_GLYPHS = GLYPHS | {"hidden": "#", "flag": "F", "number0": "."}


def lighter(paint: Paint) -> Paint:
    """For every other covered tile, so that the eye can tell one from the next."""
    channels = (min(channel + 10, 255) for channel in bytes.fromhex(paint.ground[1:]))
    return Paint(paint.ink, f"#{bytes(channels).hex()}")


def risk_paint(risk: float) -> Paint:
    """From blue for safe to orange for a mine, which colour-blind readers can tell apart."""
    if risk == 0:
        return Paint("#ffffff", "#005fd7")
    if risk == 1:
        return Paint("#ffffff", "#d75f00")
    steps = ((0.1, "#1e5a80"), (0.2, "#4e4e4e"), (0.35, "#7a5c48"), (1, "#8a5a1e"))
    return Paint("#e4e4e4", next(ground for limit, ground in steps if risk < limit))


def risk_text(risk: float) -> str:
    """Two characters: the percentage, which only a certain cell rounds to none or all."""
    return "ok" if risk == 0 else "!!" if risk == 1 else f"{min(max(round(risk * 100), 1), 99):02}"
