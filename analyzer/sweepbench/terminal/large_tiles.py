"""Draws a board whose tiles hold whole numbers, as large as the room allows."""

from rich.style import Style
from rich.text import Text

from sweepbench.games.base import Tile
from sweepbench.views import theme

# In characters, with the gap around a tile. A character is about twice as tall as it is wide.
_SIZES = ((11, 5), (8, 3), (7, 1))


def tile_size(
    tiles: list[list[Tile]], colour: bool, room: tuple[int, int] | None
) -> tuple[int, int]:
    """Without colour a tile has no face to enlarge, and without a limit the middle size will do."""
    across, down = len(tiles[0]), len(tiles)
    for width, height in _SIZES[2 if not colour else 1 if room is None else 0 :]:
        if room is None or (width * across <= room[0] and height * down <= room[1]):
            return width, height
    longest = max(len(tile.text) for row in tiles for tile in row)
    return max(longest + 1, min((room or _SIZES[-1])[0] // across, _SIZES[-1][0])), 1


def draw_tiles(tiles: list[list[Tile]], colour: bool, size: tuple[int, int]) -> Text:
    lines = [
        Text.assemble(*(_slice(tile, line, size, colour) for tile in row))
        for row in tiles
        for line in range(size[1])
    ]
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _slice(tile: Tile, line: int, size: tuple[int, int], colour: bool) -> Text:
    """One line of a tile. Its first and last are half blocks, which leaves a gap between rows."""
    width, height = size
    if not colour:
        return Text((tile.text or ".").rjust(width))
    ink, ground = theme.PAINTS[tile.kind]
    face = Style(color=ink, bgcolor=ground, bold=True)
    if height == 1:
        return Text((tile.text or "·").center(width), face)
    frame = Style(color=ground, bgcolor=theme.FRAME)
    if line in (0, height - 1):
        return Text(f" {('▀' if line else '▄') * (width - 2)} ", frame)
    label = tile.text if line == height // 2 else ""
    return Text.assemble((" ", frame), (label.center(width - 2), face), (" ", frame))
