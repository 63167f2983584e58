"""Takes the move that scores most, and keeps its large tiles in the top left corner."""

from sweepbench_api import Direction, Slide

# In order of preference. Down would pull the large tiles out of the top row, so it comes last.
USUAL = (Direction.UP, Direction.LEFT, Direction.RIGHT)


class Solver:
    def get_next_move(self, grid: list[list[int]]) -> Slide:
        scores = {way: points(grid, way) for way in USUAL if can_move(grid, way)}
        if not scores:
            return Slide(Direction.DOWN, "Nothing else moves.")
        best = max(scores, key=lambda way: scores[way])
        return Slide(best, f"Scores {scores[best]}.")


def lines(grid: list[list[int]], way: Direction) -> list[list[int]]:
    """The rows or columns, each starting at the wall that its tiles slide to."""
    if way in (Direction.UP, Direction.DOWN):
        grid = [list(column) for column in zip(*grid, strict=True)]
    return [line[::-1] for line in grid] if way in (Direction.DOWN, Direction.RIGHT) else grid


def can_move(grid: list[list[int]], way: Direction) -> bool:
    return any(
        line[at] and line[at - 1] in (0, line[at])
        for line in lines(grid, way)
        for at in range(1, len(line))
    )


def points(grid: list[list[int]], way: Direction) -> int:
    total = 0
    for line in lines(grid, way):
        waiting = 0
        for tile in filter(None, line):
            total += 2 * tile if tile == waiting else 0
            waiting = 0 if tile == waiting else tile
    return total
