"""All that the rest of sweepbench knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from sweepbench.errors import InputError

JsonDict = dict[str, Any]


class IllegalMove(Exception):
    """A move that the rules do not allow. The message says why."""


class Move(msgspec.Struct, kw_only=True, gc=False):
    """A move as a solver sends it. Each game adds its own fields."""

    note: str | None = None
    marks: msgspec.Raw = msgspec.Raw()


class BoardSet(msgspec.Struct, frozen=True):
    """The games to play on one board: numbered ids with a common stem, or a list of ids."""

    board: str
    games: int
    stem: str = ""
    ids: tuple[str, ...] = ()

    def id(self, index: int) -> str:
        return self.ids[index] if self.ids else f"{self.stem}-{index}"


class Choices(msgspec.Struct, frozen=True):
    """Which games the user asked for. A game refuses the choices that mean nothing to it."""

    games: int = 1000
    seed: int = 0
    boards: tuple[str, ...] = ()
    first_click: str | None = None
    training: bool = False
    files: tuple[tuple[str, bytes], ...] = ()  # Board files to play instead, each with its name.


class Tile(NamedTuple):
    """One square as people see it. `kind` names what it is, and the UI picks the colours."""

    text: str
    kind: str
    large: bool = False  # Whether the board's tiles need room for more than a character.


class Grade(NamedTuple):
    """The verdict on one move."""

    name: str
    risk: float | None
    best_risk: float | None
    words: str
    guess: bool
    mistake: bool


class Column(NamedTuple):
    """One of a game's own figures, as tables show it. `show` gets them and `moves_per_game`."""

    title: str
    show: Callable[[JsonDict], str | None]


class Advice(NamedTuple):
    """What a solver should learn next, and the game that shows it."""

    words: str
    example: int


class Match(ABC):
    """One game in play. It holds the hidden truth, and tells a solver only what a player sees."""

    id: str
    moves: list[int]  # Each move made, as the one number that run files keep.
    result: str | None  # None until the game is "won", "lost" or "stalled".
    opening: int | None = None  # A first move that is made for the solver.

    @abstractmethod
    def start_fields(self) -> JsonDict:
        """The fields of `start`. The next turn then tells all that has happened so far."""

    @abstractmethod
    def turn_fields(self, full: bool) -> bytes:
        """The fields of `turn`, as JSON without the braces."""

    @abstractmethod
    def encode(self, move: Any) -> int:
        """The number for a solver's move. Raises IllegalMove."""

    @abstractmethod
    def play(self, move: int) -> None:
        """Make a move, and add it to `moves`."""

    @abstractmethod
    def tiles(self) -> list[list[Tile]]:
        """The board to draw, row by row."""

    @abstractmethod
    def status(self) -> str:
        """A few words on how the game stands."""

    @abstractmethod
    def describe(self, move: int) -> str:
        """A move in words."""

    def spot(self, move: int) -> tuple[int, int] | None:
        """The tile that a move is aimed at, if it has one."""
        return None

    def odds(self) -> list[list[float | None]] | None:
        """The risk of each tile, where the game has such a thing."""
        return None

    def last_grade(self) -> Grade | None:
        """For a posed position: the verdict on the move that ended it."""
        return None

    def secrets(self) -> JsonDict:
        """What `end` gives away in training."""
        return {}


class CheckCase(NamedTuple):
    """Games that `check` has a solver play, and the advice for when they go wrong."""

    name: str
    matches: list[Match]
    fix: str = ""
    under_way: bool = False  # Whether the matches have moves in them already.


class MetricsAccumulator(ABC):
    """Adds up the facts of one solver's games on one board, in constant memory."""

    @abstractmethod
    def add(self, index: int, outcome: str, facts: JsonDict) -> None: ...

    @abstractmethod
    def figures(self) -> JsonDict:
        """The game's own fields of a result."""

    def advice(self) -> Advice | None:
        return None


class Game(ABC):
    """A kind of game: how it is dealt, and what is worth knowing about a finished one."""

    name: str
    move_type: type[Move]
    columns: Sequence[Column]
    graded = True  # Whether `review` has grades to give.
    scored = False  # Whether `review` gives a whole `score`, and the tally its `mean`.

    @abstractmethod
    def settings(self, choices: Choices) -> JsonDict:
        """The rules in force, with defaults filled in, as a run's JSON shows them."""

    @abstractmethod
    def decks(self, choices: Choices) -> list[BoardSet]: ...

    @abstractmethod
    def owns(self, game_id: str) -> bool:
        """Whether an id looks like one of this game's."""

    @abstractmethod
    def deal(self, game_id: str) -> Match:
        """Raises InputError for an id that names no game."""

    @abstractmethod
    def review(self, match: Match, grade: bool) -> tuple[JsonDict, bytes | None]:
        """The facts to tally about a match, and its packed grades if they are asked for."""

    @abstractmethod
    def tally(self) -> MetricsAccumulator: ...

    @abstractmethod
    def export(self, game_id: str, moves: Sequence[int], grades: bytes | None) -> JsonDict:
        """The game's own fields of an exported record, `moves` among them."""

    @abstractmethod
    def exercises(self) -> list[CheckCase]:
        """Newly dealt each time. The first holds ordinary games."""

    def tables(self, figures: Sequence[JsonDict]) -> dict[str, Sequence[Column]]:
        """Further tables for these results, by title, of what does not fit in `columns`."""
        return {}

    def unpack_grades(self, packed: bytes) -> list[Grade | None]:
        """One entry for each move."""
        return []

    def cause(self, outcome: str, facts: JsonDict) -> str | None:
        """Why a game was lost, where the game can tell."""
        return None

    def mistakes(
        self, game_id: str, moves: Sequence[int], grades: bytes | None
    ) -> Iterator[tuple[int, str]]:
        """The number of each mistaken move, and the position before it, as `pose` reads it."""
        raise InputError(f"Moves in {self.name} are not graded, so there is nothing to drill.")

    def pose(self, position: bytes) -> Match:
        """A match that starts from a position file and ends at the first move with a grade."""
        raise InputError(f"{self.name} has no position files, so there is nothing to drill.")

    def board_file(self, game_id: str, moves: Sequence[int], style: str) -> bytes:
        """A played game's board, as a file that other programs read."""
        raise InputError(f"{self.name} has no board files. Use --format jsonl or csv.")

    def warm_up(self) -> None:  # noqa: B027
        """Compile whatever grading needs."""

    def replay(self, game_id: str, moves: Sequence[int]) -> Match:
        match = self.deal(game_id)
        for move in moves:
            match.play(move)
        return match
