"""Exact odds, coin tosses first, perfect endgames, and a search over guesses with a learned value.

Options: `effort` (low, normal, high), and a switch for each technique; see docs/lookahead.md.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

import exact
from sweepbench.games.minesweeper.odds import Clues, Floats, exact_odds
from sweepbench.games.minesweeper.padded_grid import HIDDEN
from sweepbench.games.minesweeper.search import EFFORTS, Explanation, Search, Settings, first_click
from sweepbench_api import Move, Unusable

SWITCHES = ("coin_tosses", "pockets", "endgame", "dead_cells", "value", "deepen", "search")
NUMBERS = {  # The least and the most of each.
    "endgame_layouts": (1, 100_000),
    "root_width": (1, 30),
    "inner_width": (1, 10),
    "max_nodes": (0, 50_000),
    "min_priority": (0.0, 1.0),
    "temperature": (0.001, 1.0),
}
ON_OR_OFF = dict.fromkeys(["on", "true", "yes", "1"], True)
ON_OR_OFF |= dict.fromkeys(["off", "false", "no", "0"], False)

# The first few positions come up game after game, so their guesses are cached.
MAX_EARLY_CLUES = 8
MAX_EARLY_CELLS = 2500
MAX_EARLY_POSITIONS = 2048

Guess = tuple[tuple[int, int], Explanation]

SEARCH = Search(EFFORTS["normal"])


def read_options(options: Mapping[str, str]) -> Settings:
    known = ("effort", *SWITCHES, *NUMBERS)
    for name in options:
        if name not in known:
            raise Unusable(f"lookahead has no option {name!r}. Use {', '.join(known)}.")
    effort = options.get("effort", "normal").lower()
    if effort not in EFFORTS:
        raise Unusable(f"effort={effort} is unknown. Use {', '.join(EFFORTS)}.")
    switches = {name: is_on(name, options.get(name, "on")) for name in SWITCHES}
    numbers: dict[str, Any] = {x: number(x, options[x]) for x in NUMBERS if x in options}
    settings = EFFORTS[effort]._replace(**numbers)
    if not switches.pop("deepen"):
        settings = settings._replace(max_nodes=0)
    if not switches.pop("search"):
        settings = settings._replace(root_width=0)
    return settings._replace(**switches)


def is_on(name: str, text: str) -> bool:
    if text.lower() not in ON_OR_OFF:
        raise Unusable(f"{name}={text} is unknown. Use {name}=on or {name}=off.")
    return ON_OR_OFF[text.lower()]


def number(name: str, text: str) -> float:
    least, most = NUMBERS[name]
    with suppress(ValueError):
        if least <= (value := type(least)(text)) <= most:
            return value
    raise Unusable(f"{name}={text} is out of range. Use a number from {least} to {most}.")


def note_on(why: Explanation) -> str:
    if why.technique == "coin_toss":
        return "Nothing can ever tell these two cells apart, so waiting gains nothing."
    if why.technique == "pocket":
        return (
            f"Nothing outside can help with these cells. Of their {why.size:,} layouts, "
            f"perfect play from here survives {why.chance:.1%}."
        )
    if why.technique == "endgame":
        return (
            f"Only {why.size:,} layouts are left, and perfect play from here wins {why.chance:.1%}."
        )
    note = f"If safe, it proves another cell safe {why.progress:.0%} of the time."
    if why.chance is None:
        return f"{note} Of {len(why.candidates)} tried, it is the likeliest to survive two moves."
    return (
        f"{note} Of {len(why.candidates)} tried, over {why.size:,} positions, "
        f"it has the best chance to win: about {why.chance:.0%}."
    )


def on_load(options: dict[str, str]) -> None:
    SEARCH.configure(read_options(options))
    early_search.cache_clear()


def search(clues: Clues, mines: int, odds: Floats) -> Guess | None:
    point = SEARCH.best_guess(clues, mines, odds)
    return point and (point, SEARCH.explain())


@lru_cache(maxsize=MAX_EARLY_POSITIONS)
def early_search(codes: bytes, width: int, mines: int) -> Guess | None:
    clues = np.frombuffer(bytearray(codes), np.int8).reshape(-1, width)
    return search(clues, mines, exact_odds(clues, mines))


early_search(bytes([HIDDEN, HIDDEN]), 2, 1)  # Loads the search now, before any move's clock runs.


class Solver(exact.Solver):
    def first_move(self) -> Move:
        game = self.game
        if game.first_click != "opening":
            return super().first_move()
        x, y = first_click(game.width, game.height, game.first_click)
        note = "An opening is promised, and it reaches further off the corner."
        return self.click(y * game.width + x, note)

    def guess(self) -> Move:
        game, clues = self.game, self.odds.clues
        if clues.size <= MAX_EARLY_CELLS and np.count_nonzero(clues < HIDDEN) <= MAX_EARLY_CLUES:
            found = early_search(clues.tobytes(), game.width, game.mines)
        else:
            found = search(clues, game.mines, self.odds.risks)
        if found is None:
            return super().guess()
        point, why = found
        cell = point[1] * game.width + point[0]
        move = self.click(cell)
        if game.notes:
            move.note = f"A guess at a risk of {self.risks[cell]:.1%}. {note_on(why)}"
            if game.marks:
                rivals = [
                    self.mark(y * game.width + x) for x, y in why.candidates if (x, y) != point
                ]
                move.marks = [*rivals, self.mark(cell, "green")]
        return move
