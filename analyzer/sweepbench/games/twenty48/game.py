"""2048, as the game contract asks for it."""

from collections.abc import Sequence

from sweepbench.errors import InputError
from sweepbench.games import rng
from sweepbench.games.base import (
    BoardSet,
    CheckCase,
    Choices,
    Column,
    Game,
    JsonDict,
    Match,
    MetricsAccumulator,
)
from sweepbench.games.twenty48.columns import COLUMNS, further_tables
from sweepbench.games.twenty48.generator import PREFIX, parse_id
from sweepbench.games.twenty48.match import Slide, Twenty48Match
from sweepbench.games.twenty48.metrics import Twenty48Metrics
from sweepbench.games.twenty48.rules import DIRECTIONS, SIZE

BOARD = f"{SIZE}x{SIZE}"


class Twenty48(Game):
    name = "2048"
    move_type = Slide
    columns = COLUMNS
    graded = False
    scored = True

    def settings(self, choices: Choices) -> JsonDict:
        foreign = {
            "--board": bool(choices.boards),
            "--first-click": choices.first_click is not None,
            "--boards-from": bool(choices.files),
        }
        if flags := " and ".join(flag for flag, given in foreign.items() if given):
            raise InputError(
                f"2048 is always played on a {BOARD} board that the seed deals. Drop {flags}, "
                "which only Minesweeper takes."
            )
        return {}

    def decks(self, choices: Choices) -> list[BoardSet]:
        self.settings(choices)
        stem = PREFIX + rng.seed_text(choices.seed, choices.training)
        return [BoardSet(BOARD, choices.games, stem)]

    def owns(self, game_id: str) -> bool:
        return game_id.strip().startswith(PREFIX)

    def deal(self, game_id: str) -> Twenty48Match:
        return Twenty48Match(game_id, parse_id(game_id))

    def review(self, match: Match, grade: bool) -> tuple[JsonDict, bytes | None]:
        assert isinstance(match, Twenty48Match)
        return {"score": match.score, "max_tile": match.max_tile}, None

    def tally(self) -> MetricsAccumulator:
        return Twenty48Metrics()

    def tables(self, figures: Sequence[JsonDict]) -> dict[str, Sequence[Column]]:
        return further_tables(figures)

    def export(self, game_id: str, moves: Sequence[int], grades: bytes | None) -> JsonDict:
        match = self.deal(game_id)
        opening, exported = match.grid, []
        for move in moves:
            match.play(move)
            new = match.spawned
            exported.append({"direction": DIRECTIONS[move], "spawn": list(new) if new else None})
        facts, _ = self.review(match, grade=False)
        return {"tiles": [list(row) for row in opening], **facts, "moves": exported}

    def exercises(self) -> list[CheckCase]:
        under_way = self.replay(f"{PREFIX}0-2", [turn % len(DIRECTIONS) for turn in range(40)])
        return [
            CheckCase("legal moves", [self.deal(f"{PREFIX}0-{index}") for index in range(2)]),
            CheckCase(
                "a position already under way",
                [under_way],
                "The first turn may already hold many tiles: go by the grid, not by a memory of "
                "your own moves.",
                under_way=True,
            ),
        ]
