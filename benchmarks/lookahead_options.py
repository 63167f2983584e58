"""What each option of `lookahead` is worth: paired games in one process, with the luck taken out.

    python benchmarks/lookahead_options.py                      each technique switched off
    python benchmarks/lookahead_options.py effort=low value=off,pockets=off

Every variant plays the same boards as the first row. tools/lookahead_training/self_play.py says how
the luck is taken out.
"""

import argparse
import sys
import time

import numpy as np

from sweepbench.games.minesweeper.board import parse_board
from sweepbench.games.minesweeper.odds import Floats
from sweepbench.paths import DATA

sys.path += [str(DATA / folder) for folder in ("tools", "solvers/python")]
sys.path.append(str(DATA / "solvers/python/builtin/minesweeper"))

from lookahead import SEARCH, SWITCHES, read_options
from lookahead_training import self_play


def with_interval(scores: Floats, sign: str = "") -> str:
    margin = 1.96 * np.std(scores) / np.sqrt(len(scores))
    return f"{100 * np.mean(scores):{sign}.2f} ± {100 * margin:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=[f"{name}=off" for name in SWITCHES])
    parser.add_argument("--base", default="effort=normal", help="the options that variants change")
    parser.add_argument("--board", type=parse_board, default="expert")
    parser.add_argument("-n", "--games", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.board.cells > self_play.MAX_CELLS:
        parser.error(f"use a board of at most {self_play.MAX_CELLS} cells")
    default = None
    print(f"{'options':32} {'wins, %':>14} {'difference':>14} {'CPU ms a game':>14}")
    for variant in [args.base, *args.variants]:
        options = f"{args.base},{variant}".split(",")
        SEARCH.configure(read_options(dict(option.split("=", 1) for option in options)))
        self_play.play(SEARCH, args.board, 1, args.seed)  # Compiles, off the clock.
        start = time.process_time()
        scores = self_play.play(SEARCH, args.board, args.games, args.seed).scores
        milliseconds = 1000 * (time.process_time() - start) / args.games
        difference = "" if default is None else with_interval(scores - default, "+")
        default = scores if default is None else default
        row = f"{variant:32} {with_interval(scores):>14} {difference:>14} {milliseconds:14.1f}"
        print(row, flush=True)


if __name__ == "__main__":
    main()
