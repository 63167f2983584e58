"""One clue at a time, then two clues together, then a random guess."""

import single
from single import Clue
from sweepbench_api import GameInfo, MoveType

MODULUS = 2**31 - 1


class Solver(single.Solver):
    def on_start(self, game: GameInfo) -> None:
        super().on_start(game)
        self.uncompared: set[Clue] = set()  # Those that have changed since the last time.
        self.random_state = game.seed % (MODULUS - 1) + 1

    def deduce(self, clues: list[Clue]) -> bool:
        self.uncompared.update(clues)
        if super().deduce(clues):
            return True
        pairs = {}  # Two clues that are both as they were have nothing new to show.
        for a in self.uncompared:
            for b in {b for cell in a.cells for b in self.touching[cell] if b is not a}:
                pairs[a.y, a.x, b.y, b.x], pairs[b.y, b.x, a.y, a.x] = (a, b), (b, a)
        self.uncompared.clear()
        for row_by_row in sorted(pairs):
            self.compare(*pairs[row_by_row])
        return bool(self.queue)

    def compare(self, a: Clue, b: Clue) -> None:
        """If A needs as many more mines than B as it has cells of its own, those are mines.

        The shared cells then hold all of B's mines, so B's own cells are safe.
        """
        only_a = [cell for cell in a.cells if cell not in b.cells]
        if a.needs - b.needs == len(only_a):
            only_b = [cell for cell in b.cells if cell not in a.cells]
            note = f"The clues at ({a.x}, {a.y}) and ({b.x}, {b.y}) settle this together."
            self.prove(MoveType.FLAG, only_a, note, a, b)
            self.prove(MoveType.CLICK, only_b, note, a, b)

    def random_index(self, count: int) -> int:
        # Lehmer's generator, so that this solver guesses alike in every language.
        self.random_state = self.random_state * 48271 % MODULUS
        return self.random_state % count
