"""Time `mine_probabilities` against ms-toollib (`pip install ms-toollib`) on expert positions.

    python benchmarks/odds.py            positions from games that it plays itself
    python benchmarks/odds.py FILE       positions from a file, whose answers it also checks

FILE has one JSON object a line, with `rows`, `mines` and `probability` (null on revealed cells).
Our time includes parsing the rows. ms-toollib is handed its own format ready made.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ms_toollib
import numpy as np
from scipy import ndimage

from sweepbench.games.minesweeper.odds import mine_probabilities

WIDTH, HEIGHT, MINES = 30, 16, 99
GAMES = 40
REPEATS = 3
NEAR = np.ones((3, 3), int)
HIDDEN = 10  # as ms-toollib writes it


def played_positions() -> Iterator[list[str]]:
    """Every position of some games of safe moves, with lucky random guesses where there is none."""
    rng = np.random.default_rng(0)
    for _ in range(GAMES):
        layout = (rng.permutation(WIDTH * HEIGHT) < MINES).reshape(HEIGHT, WIDTH)
        numbers = ndimage.convolve(layout.astype(int), NEAR, mode="constant")
        shown = np.zeros_like(layout)
        while (shown != ~layout).any():
            rows = ["".join(row) for row in np.where(shown, numbers.astype(str), "H")]
            yield rows
            clicks = mine_probabilities(rows, MINES) == 0
            if not clicks.any():
                clicks.flat[rng.choice(np.flatnonzero(~shown & ~layout))] = True
            shown |= clicks
            while (opened := ndimage.binary_dilation(shown & (numbers == 0), NEAR) & ~shown).any():
                shown |= opened


def checked_positions(path: Path) -> Iterator[list[str]]:
    """The expert positions of a file, after checking our answer to each position of any size."""
    lines = [json.loads(line) for line in path.read_text().splitlines() if line.strip()]
    worst = 0.0
    for position in lines:
        rows, expected = position["rows"], np.array(position["probability"], float)
        found = mine_probabilities(rows, position["mines"])
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)
        np.testing.assert_array_equal(np.isin(found, (0, 1)), np.isin(expected, (0, 1)))
        worst = max(worst, float(np.nanmax(np.abs(found - expected), initial=0)))
        if (len(rows[0]), len(rows), position["mines"]) == (WIDTH, HEIGHT, MINES):
            yield rows
    print(f"All {len(lines)} answers agree, to {worst:.0e} at worst.")


def microseconds(function: Callable[..., Any], *arguments: Any) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        function(*arguments)
        times.append(time.perf_counter() - start)
    return min(times) * 1e6


def main() -> None:
    positions = checked_positions(Path(sys.argv[1])) if sys.argv[1:] else played_positions()
    ours, theirs = [], []
    for rows in list(positions):
        board = [[int(cell) if cell.isdigit() else HIDDEN for cell in row] for row in rows]
        ours.append(microseconds(mine_probabilities, rows, MINES))
        theirs.append(microseconds(ms_toollib.cal_probability_onboard, board, float(MINES)))
    print(f"{len(ours)} expert positions, µs    ours  ms-toollib   ratio")
    measures: dict[str, Callable[[list[float]], float]] = {
        "median": statistics.median,
        "each one's slowest": max,
    }
    for name, measure in measures.items():
        a, b = measure(ours), measure(theirs)
        print(f"{name:>24} {a:7.0f} {b:11.0f} {b / a:6.1f}x")


if __name__ == "__main__":
    main()
