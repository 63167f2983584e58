"""Takes the move that scores most, and keeps its large tiles in the top left corner."""

from sweepbench_api import Direction, Slide

# In order of preference. Down would pull the large tiles out of the top row, so it comes last.
PREFERRED = (Direction.UP, Direction.LEFT, Direction.RIGHT)


class Solver:
    def get_next_move(self, grid: list[list[int]]) -> Slide:
        legal = [direction for direction in PREFERRED if can_move(grid, direction)]
        if not legal:
            return Slide(Direction.DOWN, "Nothing else moves.")
        scores = {direction: points(grid, direction) for direction in legal}
        best = max(scores, key=lambda direction: scores[direction])
        return Slide(best, f"Scores {scores[best]}.")


def lines(grid: list[list[int]], direction: Direction) -> list[list[int]]:
    """The rows or columns, each starting at the wall that its tiles slide to."""
    if direction in (Direction.UP, Direction.DOWN):
        grid = [list(column) for column in zip(*grid, strict=True)]
    return [line[::-1] for line in grid] if direction in (Direction.DOWN, Direction.RIGHT) else grid


def can_move(grid: list[list[int]], direction: Direction) -> bool:
    return any(
        line[i] and line[i - 1] in (0, line[i])
        for line in lines(grid, direction)
        for i in range(1, len(line))
    )


def points(grid: list[list[int]], direction: Direction) -> int:
    total = 0
    for line in lines(grid, direction):
        unmerged = 0
        for tile in filter(None, line):
            total += 2 * tile if tile == unmerged else 0
            unmerged = 0 if tile == unmerged else tile
    return total
