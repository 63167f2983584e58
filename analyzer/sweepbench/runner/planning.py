"""What the user asked a run to do, checked and turned into a plan before anything is played."""

import math
import os
import platform
import shlex
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from sweepbench import __version__
from sweepbench.errors import InputError
from sweepbench.games import DEFAULT_GAME, game_named
from sweepbench.games.base import Choices, JsonDict
from sweepbench.games.rng import MAX_SEED
from sweepbench.runner.board_files import read_board_files
from sweepbench.solvers.build.program import fingerprint
from sweepbench.solvers.labels import labels
from sweepbench.solvers.spec import SolverSpec, parse_specs
from sweepbench.storage.plan import Plan, SolverEntry

MAX_GAMES = 100_000_000
MAX_JOBS = 1024
MAX_SECONDS = 1e6


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_range(flag: str, value: float, low: float, high: float) -> None:
    if math.isnan(value) or not low <= value <= high:
        raise InputError(f"{flag} is {value}, which is out of range. Use {low:,} to {high:,.0f}.")


def check_timeouts(move: float, start: float) -> None:
    check_range("--move-timeout", move, 0.001, MAX_SECONDS)
    check_range("--start-timeout", start, 0.001, MAX_SECONDS)


@dataclass(frozen=True)
class Venue:
    """Where to play, and for how long. It changes no game, so a resumed run may choose afresh."""

    jobs: int = field(default_factory=cores)
    cluster: str | None = None
    trace: Path | None = None
    time_budget: float | None = None  # Seconds of thinking, after which a solver is out.

    def __post_init__(self) -> None:
        check_range("--jobs", self.jobs, 1, MAX_JOBS)
        if self.time_budget is not None:
            check_range("--time-budget", self.time_budget, 0.001, 1e9)
        if self.cluster and self.trace:
            raise InputError("--trace records this machine's solvers only. Drop it or --cluster.")


@dataclass(frozen=True)
class Request:
    solvers: tuple[str, ...]
    game: str = DEFAULT_GAME
    boards: tuple[str, ...] = ()
    first_click: str | None = None
    games: int | None = None
    seed: int = 0
    move_timeout: float = 10.0
    start_timeout: float = 60.0
    fresh: bool = False
    keep_going: bool = False
    grade: bool = True
    notes: bool = True
    until_decided: bool = False
    fail_under: float | None = None
    boards_from: Path | None = None

    def choices(self, training: bool = False) -> Choices:
        games = 1000 if self.games is None else self.games
        check_range("--games", games, 1, MAX_GAMES)
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"--seed is {self.seed}, which is out of range. Use 0 to {MAX_SEED}.")
        files = read_board_files(Path(self.boards_from), self.games) if self.boards_from else ()
        return Choices(games, self.seed, self.boards, self.first_click, training, files)

    def choices_for(self, specs: list[SolverSpec]) -> Choices:
        """With the first-click rule that a course's solver needs, where none was asked for."""
        choices = self.choices()
        needs = [(x.text, x.convention) for x in specs if x.convention and x.convention.first_click]
        for name, convention in needs[:1]:
            if not choices.first_click and not choices.files:
                return msgspec.structs.replace(choices, first_click=convention.first_click)
            if game_named(self.game).settings(choices)["first_click"] != convention.first_click:
                fix = "Use UCI worlds" if choices.files else "Leave out --first-click"
                raise InputError(
                    f"{name} is a {convention.title} solver, which must start on an open zero. "
                    f"{fix}, so that every game begins with an opening."
                )
        return choices

    def remark(self, settings: JsonDict) -> str | None:
        """What the user should know of a rule that was chosen for them."""
        if self.first_click or self.boards_from or settings.get("first_click") != "opening":
            return None
        return "A UCI CS171 solver must start on a zero, so every game has --first-click opening."

    def plan(self) -> tuple[Plan, list[SolverSpec]]:
        """Raises InputError."""
        check_timeouts(self.move_timeout, self.start_timeout)
        check_range("--fail-under", self.fail_under or 0, 0, 100)
        game = game_named(self.game)
        specs = parse_specs(list(self.solvers), game.name, Path.cwd())
        choices = self.choices_for(specs)
        decks = game.decks(choices)
        if self.until_decided and (len(self.solvers), len(decks)) != (2, 1):
            raise InputError("--until-decided compares two solvers on one board. Name just those.")
        entrants = [
            SolverEntry(spec.text, label, fingerprint(spec))
            for spec, label in zip(specs, labels(specs), strict=True)
        ]
        plan = Plan(
            game=game.name,
            seed=self.seed,
            settings=game.settings(choices),
            decks=decks,
            solvers=entrants,
            move_timeout=self.move_timeout,
            start_timeout=self.start_timeout,
            fresh=self.fresh,
            keep_going=self.keep_going,
            grade=self.grade,
            notes=self.notes,
            until_decided=self.until_decided,
            fail_under=self.fail_under,
            command=self.command(),
            versions={"sweepbench": __version__, "python": platform.python_version()},
        )
        return plan, specs

    def command(self) -> str:
        """The command line that plays the same games again."""
        words = ["sweepbench", "run" if len(self.solvers) == 1 else "compare", *self.solvers]
        for board in self.boards:
            words += ["--board", board]
        usual = Request(())
        for name in (
            "game",
            "first_click",
            "games",
            "move_timeout",
            "start_timeout",
            "boards_from",
        ):
            if (value := getattr(self, name)) != getattr(usual, name):
                words += [f"--{name.replace('_', '-')}", str(value)]
        for name in ("fresh", "keep_going", "until_decided", "grade", "notes"):
            if (value := getattr(self, name)) != getattr(usual, name):
                words.append(f"--{'' if value else 'no-'}{name.replace('_', '-')}")
        return shlex.join([*words, "--seed", str(self.seed)])
