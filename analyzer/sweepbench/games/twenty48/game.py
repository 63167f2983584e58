"""2048, as the game contract asks for it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sweepbench.games.base import CheckCase, Game, JsonDict
from sweepbench.games.twenty48.board import DIRECTIONS, SIZE
from sweepbench.games.twenty48.generator import parse_id
from sweepbench.games.twenty48.match import Slide, Twenty48Match
from sweepbench.games.twenty48.metrics import Twenty48Metrics

if TYPE_CHECKING:
    from sweepbench.games.batch import Batch


class Twenty48(Game):
    name = "2048"
    default_board = f"{SIZE}x{SIZE}"
    move_type = Slide
    metrics = Twenty48Metrics

    def new_match(self, game_id: str) -> Twenty48Match:
        return Twenty48Match(game_id, parse_id(game_id))

    def new_batch(self, size: int, like: str) -> "Batch":
        from sweepbench.games.twenty48.batch import Twenty48Batch  # It loads NumPy.

        return Twenty48Batch(size)

    def export(self, game_id: str, moves: Sequence[int]) -> JsonDict:
        match = self.new_match(game_id)
        opening, exported = match.grid, []
        for move in moves:
            match.play(move)
            new = match.spawned
            exported.append({"direction": DIRECTIONS[move], "spawn": list(new) if new else None})
        return {"tiles": opening, **match.stats(), "moves": exported}

    def check_cases(self) -> list[CheckCase]:
        under_way = self.replay("2048-0-2", [turn % len(DIRECTIONS) for turn in range(40)])
        fix = (
            "The first turn may already hold many tiles: go by the grid, not by a memory of "
            "your own moves."
        )
        return [*super().check_cases(), CheckCase("a position already under way", [under_way], fix)]
