"""Minesweeper, as the game contract asks for it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sweepbench.errors import InputError
from sweepbench.games import rng
from sweepbench.games.base import (
    BoardSet,
    CheckCase,
    Choices,
    Game,
    Grade,
    JsonDict,
    Match,
    MetricsAccumulator,
)
from sweepbench.games.minesweeper.board import (
    ACTIONS,
    CLICK,
    FIRST_CLICK_RULES,
    FLAG,
    BoardSize,
    check_fits,
    parse_board,
)
from sweepbench.games.minesweeper.formats import WRITERS, read_layout, read_position
from sweepbench.games.minesweeper.generator import id_stem, parse_id
from sweepbench.games.minesweeper.layout import LAYOUT_ID, FixedLayout, layout_of_id
from sweepbench.games.minesweeper.match import CellMove, MinesweeperMatch
from sweepbench.games.minesweeper.metrics import COLUMNS, MinesweeperMetrics
from sweepbench.games.minesweeper.verdicts import verdict


class Minesweeper(Game):
    name = "minesweeper"
    move_type = CellMove
    columns = COLUMNS

    def settings(self, choices: Choices) -> JsonDict:
        if choices.files:
            rules = {layout.first_click for layout in _layouts(choices)}
            return {"first_click": rules.pop() if len(rules) == 1 else "unprotected"}
        rule = (choices.first_click or "safe").lower()
        if rule not in FIRST_CLICK_RULES:
            raise InputError(
                f"There is no first-click rule {rule!r}. Use {', '.join(FIRST_CLICK_RULES)}."
            )
        return {"first_click": rule}

    def decks(self, choices: Choices) -> list[BoardSet]:
        if choices.files:
            ids: dict[BoardSize, list[str]] = {}
            for layout in _layouts(choices):
                ids.setdefault(layout.board, []).append(layout.id)
            return [BoardSet(str(board), len(x), ids=tuple(x)) for board, x in ids.items()]
        rule = self.settings(choices)["first_click"]
        seed = rng.seed_text(choices.seed, choices.training)
        boards = dict.fromkeys(map(parse_board, choices.boards or ["intermediate"]))
        for board in boards:
            check_fits(board, rule)
        return [BoardSet(str(board), choices.games, id_stem(board, rule, seed)) for board in boards]

    def owns(self, game_id: str) -> bool:
        return game_id.partition("-")[0].count("x") == 2

    def deal(self, game_id: str) -> MinesweeperMatch:
        fixed = LAYOUT_ID.fullmatch(game_id.strip())
        return MinesweeperMatch(game_id, layout_of_id(fixed) if fixed else parse_id(game_id))

    def review(self, match: Match, grade: bool) -> tuple[JsonDict, bytes | None]:
        assert isinstance(match, MinesweeperMatch)
        facts: JsonDict = {"cleared": round(match.cleared(), 4)}
        if match.result == "lost":
            facts["spot"] = match.spot(match.moves[-1])
        if not grade:
            return facts, None
        from sweepbench.games.minesweeper.grading import grade_game

        mines = match.field.mines or []
        grades = grade_game(match.board, match.deal.first_click, mines, match.moves)
        facts |= grades.facts() | _flag_facts(match)
        return facts, grades.pack()

    def tally(self) -> MetricsAccumulator:
        return MinesweeperMetrics()

    def export(self, game_id: str, moves: Sequence[int], grades: bytes | None) -> JsonDict:
        match = self.deal(game_id)
        # The layout is all that is needed, and the first click settles it.
        for move in moves:
            if match.field.mines is not None:
                break
            match.play(move)
        verdicts = self.unpack_grades(grades) if grades else [None] * len(moves)
        exported = []
        for move, grade in zip(moves, verdicts, strict=True):
            x, y = match.spot(move)
            name, risk, best_risk = grade[:3] if grade else (None, None, None)
            action = ACTIONS[move & 3]
            exported.append(
                {
                    "x": x,
                    "y": y,
                    "action": action,
                    "grade": name,
                    "risk": risk,
                    "best_risk": best_risk,
                }
            )
        return match.secrets() | {"moves": exported}

    def exercises(self) -> list[CheckCase]:
        ordinary: list[Match] = [self.deal(f"9x9x10-opening-0-{index}") for index in range(5)]
        oblong: list[Match] = [
            self.deal(f"{board}-opening-0-{index}")
            for board in ("13x5x12", "5x13x12")
            for index in (0, 1)
        ]
        return [
            CheckCase("legal moves", ordinary),
            CheckCase(
                "non-square boards",
                oblong,
                "The grid is grid[y][x]: x is the column, below the width, and y is the row.",
            ),
            CheckCase(
                "a position already under way",
                [self._under_way(index) for index in range(3)],
                "The first turn may already hold revealed cells and flags: go by the grid, "
                "not by a memory of your own moves.",
                under_way=True,
            ),
        ]

    def _under_way(self, index: int) -> Match:
        match = self.deal(f"16x16x40-opening-0-{index}")
        match.play(4 * (8 * 16 + 8) + CLICK)
        match.play(4 * (match.field.mines or [0])[0] + FLAG)
        return match

    def unpack_grades(self, packed: bytes) -> list[Grade | None]:
        from sweepbench.games.minesweeper.grades import Grades

        grades = Grades.unpack(packed)
        return [verdict(*grades.of_move(index)) for index in range(len(grades.grade))]

    def cause(self, outcome: str, facts: JsonDict) -> str | None:
        return facts.get("last") if outcome == "lost" else None

    def mistakes(
        self, game_id: str, moves: Sequence[int], grades: bytes | None
    ) -> Iterator[tuple[int, str]]:
        from sweepbench.games.minesweeper.position_match import mistaken_positions

        grades = grades or self.review(self.replay(game_id, moves), grade=True)[1]
        verdicts = self.unpack_grades(grades or b"")
        if any(grade and grade.mistake for grade in verdicts):
            yield from mistaken_positions(self.deal(game_id), moves, verdicts)

    def pose(self, position: bytes) -> Match:

        from sweepbench.games.minesweeper.position_match import PositionMatch

        return PositionMatch(read_position(position))

    def board_file(self, game_id: str, moves: Sequence[int], style: str) -> bytes:
        match = self.deal(game_id)
        first = next((move >> 2 for move in moves if move & 3 == CLICK), None)
        if first is None and not isinstance(match.deal, FixedLayout):
            raise InputError(
                f"Nothing was clicked in {game_id}, and the first click settles the mines. "
                "Choose another game."
            )
        return WRITERS[style](FixedLayout(match.board, tuple(match.deal.mines(first or 0))))

    def warm_up(self) -> None:
        match = self.deal("9x9x10-safe-0-0")
        match.play(0)
        self.review(match, grade=True)
        match.odds()


@lru_cache(maxsize=1)
def _layouts(choices: Choices) -> list[FixedLayout]:
    if choices.boards or choices.first_click:
        raise InputError(
            "Board files settle their own size and first click. With --boards-from, leave out "
            "--board and --first-click."
        )
    layouts = []
    for name, content in choices.files:
        try:
            layouts.append(read_layout(content)._replace(seed=choices.seed))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return layouts


def _flag_facts(match: MinesweeperMatch) -> JsonDict:
    """How many flags were placed, and how many of them on mines. A repeat places none."""
    if match.field.mines is None:
        return {"flags": 0, "right_flags": 0}
    placed = match.field.flags_placed
    mines = set(match.field.mines)
    return {"flags": len(placed), "right_flags": sum(cell in mines for cell in placed)}
