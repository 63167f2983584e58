"""2048 in plain Python, to hold the kernels to. A grid has the tiles' values, 0 for none."""

from functools import lru_cache

Line = tuple[int, ...]
Grid = tuple[Line, ...]

SIZE = 4
GOAL = 2048
DIRECTIONS = ("up", "down", "left", "right")
UP, DOWN, LEFT, RIGHT = range(4)
EMPTY: Grid = ((0,) * SIZE,) * SIZE


@lru_cache(maxsize=2**15)
def _slide_line(line: Line, backwards: bool) -> tuple[Line, int]:
    waiting = [tile for tile in (line[::-1] if backwards else line) if tile]
    settled, points = [], 0
    while waiting:
        tile = waiting.pop(0)
        if waiting and waiting[0] == tile:
            tile += waiting.pop(0)
            points += tile
        settled.append(tile)
    settled += [0] * (len(line) - len(settled))
    return tuple(settled[::-1] if backwards else settled), points


def slide(grid: Grid, direction: int) -> tuple[Grid, int]:
    """The grid after a move and before its new tile, and the points that the move scores."""
    vertical, backwards = direction in (UP, DOWN), direction in (DOWN, RIGHT)
    before = zip(*grid, strict=True) if vertical else grid
    lines, points = zip(*[_slide_line(line, backwards) for line in before], strict=True)
    return tuple(zip(*lines, strict=True)) if vertical else lines, sum(points)


def empty_cells(grid: Grid) -> list[tuple[int, int]]:
    """The (x, y) of each, row by row."""
    return [(x, y) for y, row in enumerate(grid) for x, tile in enumerate(row) if not tile]


def with_tile(grid: Grid, x: int, y: int, value: int) -> Grid:
    row = grid[y]
    return (*grid[:y], (*row[:x], value, *row[x + 1 :]), *grid[y + 1 :])


def is_stuck(grid: Grid) -> bool:
    return all(map(all, grid)) and all(slide(grid, way)[0] == grid for way in (UP, LEFT))


def largest(grid: Grid) -> int:
    return max(map(max, grid))


def spawn(grid, random_number):
    """The x, y and value of a new tile."""
    cells, (rest, tenth) = empty_cells(grid), divmod(random_number, 10)
    return *cells[rest % len(cells)], 2 if tenth else 4


def set_grid(match, grid):
    match.exponents[:] = [max(tile.bit_length() - 1, 0) for row in grid for tile in row]
