"""Training: one process plays boards that no run uses, is shown their mines, and saves a model."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sweepbench.analysis.faults import WORTH_A_WARNING, FaultGroup
from sweepbench.errors import InputError, SolverError
from sweepbench.games import game_named
from sweepbench.games.base import BoardSet
from sweepbench.runner.planning import MAX_SECONDS, Request, check_range
from sweepbench.runner.session import players, specs_of
from sweepbench.runner.trial import Trial
from sweepbench.solvers.build.program import file_hash
from sweepbench.solvers.protocol import replies
from sweepbench.solvers.protocol.client import Manners, SolverClient
from sweepbench.solvers.protocol.process import Died, Fault
from sweepbench.solvers.warmup import Say
from sweepbench.storage.record import FAULTS
from sweepbench.workflows.model_staging import StagedModel

HOPELESS = 10  # Games. A solver that faults in all of its first so many is not worth waiting for.
CURVE_POINTS = 20
_LEAST_IN_A_POINT = 10
_LAST_LINES = 8


class Point(NamedTuple):
    """One stretch of the learning curve: games `first` to `last`, counted from 1."""

    first: int
    last: int
    wins: int

    @property
    def games(self) -> int:
        return self.last - self.first + 1

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def seed_after(model: Path) -> int:
    """A seed for going on from this model. It changes whenever the model does."""
    digest = file_hash(model) if model.is_file() else "unreadable"
    return 0 if digest == "unreadable" else int(digest[:12], 16)


class Training:
    """One session, and how it has gone so far."""

    def __init__(self, request: Request, model: Path, save_timeout: float) -> None:
        """Raises InputError."""
        check_range("--save-timeout", save_timeout, 0.001, MAX_SECONDS)
        self.request, self.model, self.save_timeout = request, model, save_timeout
        self.game = game_named(request.game)
        choices = request.choices(training=True)
        self.decks, self.settings = self.game.decks(choices), self.game.settings(choices)
        self.total = sum(deck.games for deck in self.decks)
        (self.spec,) = specs_of(request.solvers, self.game)
        if taken := sorted(self.spec.options.keys() & {"model", "train"}):
            raise InputError(f"train sets {taken[0]}= itself. Drop it, and use --model FILE alone.")
        self.label = self.spec.text
        self.won = bytearray()  # One for each game played.
        self.outcomes: Counter[str] = Counter()
        self.troubles: dict[str, FaultGroup] = {}  # By outcome.
        self.launches = 0
        self.saved = False
        self.strays: list[Path] = []  # What the solver wrote beside its model.
        self.failure: str | None = None
        self.has_begun = False
        self.stopping = False  # Set it to end after the current move, and still save.

    def run(self, trace: Path | None, say: Say, observe: Callable[[], None]) -> None:
        """`observe` is called after each game.

        Raises InputError, or SolverError if the solver never starts. Later ones set `failure`.
        """
        request, traced = self.request, str(trace) if trace else None
        manners = Manners(request.move_timeout, request.start_timeout, trace=traced)
        with StagedModel(self.model) as copy, players([self.spec], self.game, manners, say) as cast:
            (player,) = cast
            options = player.program.options | {"train": "true", "model": str(copy.path)}
            player.program = msgspec.structs.replace(player.program, options=options)
            player.before_launch = lambda: self._before_launch(copy)
            self.label = player.program.label
            try:
                player.launch()
                self.has_begun = True
                self._play(player, copy, observe)
                self._save(player, copy)
            except SolverError as error:
                reason = str(error).replace(str(copy.path), str(self.model))
                if not self.won:
                    raise SolverError(reason) from None
                self.failure = reason

    def _before_launch(self, copy: StagedModel) -> None:
        self.launches += 1
        copy.make_sound()

    def _games(self) -> Iterator[tuple[BoardSet, int]]:
        """The boards take turns, so that the curve shows learning and not a change of board."""
        for index in range(max(deck.games for deck in self.decks)):
            yield from ((deck, index) for deck in self.decks if index < deck.games)

    def _play(self, player: SolverClient, copy: StagedModel, observe: Callable[[], None]) -> None:
        for deck, index in self._games():
            trial = Trial(player, self.game.deal(deck.id(index)), training=True)
            for _ in trial.steps():
                if player.turns == 1:
                    copy.note_rest()
                if self.stopping and not trial.match.result:
                    return
            self._count(trial, deck, index)
            observe()
            if self.stopping:
                return
            if len(self.won) == self.faults == HOPELESS and not self.request.keep_going:
                raise SolverError(
                    f"{self.label} had a fault in each of its first {HOPELESS} games. "
                    "Fix it, or add --keep-going."
                )

    def _count(self, trial: Trial, deck: BoardSet, index: int) -> None:
        assert trial.outcome is not None
        self.won.append(trial.outcome == "won")
        self.outcomes[trial.outcome] += 1
        # A learner does its learning after the game, so a fault there matters as much as any.
        fault = trial.fault or trial.player.fault_after_game
        outcome = fault.outcome if fault else trial.outcome
        if outcome not in WORTH_A_WARNING:
            return
        if outcome not in self.troubles:
            detail = fault.detail if fault else "its moves had stopped changing the board"
            watch = ["sweepbench", "watch", self.trained_spec, "--id", trial.match.id]
            self.troubles[outcome] = FaultGroup(
                solver=self.label,
                outcome=outcome,
                count=0,
                detail=f"after the game: {detail}" if fault and not trial.fault else detail,
                board=deck.board,
                index=index,
                id=trial.match.id,
                turn=trial.player.turns,
                trace=fault.trace if fault else None,
                last_output=_last_lines(trial.player.log.text().partition("\nAfter the game:")[0]),
                command=shlex.join(watch),
            )
        self.troubles[outcome].count += 1

    def _save(self, player: SolverClient, copy: StagedModel) -> None:
        """Only a process that leaves by itself, with code 0, can vouch for what it wrote."""
        player.launch()
        player.log.clear()
        status = player.stop(self.save_timeout)
        output = player.log.text()
        if status is None:
            raise SolverError(
                f"{self.label} had not exited {self.save_timeout:g} s after its input closed. "
                "Have it save and exit then, or allow more time with --save-timeout."
            )
        error = _reported_error(output)
        if error or status:
            lines = [f"{self.label} failed while saving: {(error or Died(status)).detail}"]
            lines += _last_lines((error.trace or "") if error else output).splitlines()
            raise SolverError("\n  ".join(lines))
        self.saved = copy.keep()
        self.strays = copy.strays

    @property
    def faults(self) -> int:
        return sum(x.count for x in self.troubles.values() if x.outcome in FAULTS)

    @property
    def trained_spec(self) -> str:
        """The spec that plays with the model."""
        if self.spec.command and self.spec.path is None:
            return self.spec.text.replace(":", f",model={self.model}:", 1)
        return f"{self.spec.text},model={self.model}"

    def curve(self) -> list[Point]:
        """The games so far, in stretches of nearly equal length."""
        played = len(self.won)
        count = min(CURVE_POINTS, max(played // _LEAST_IN_A_POINT, 1), played)
        edges = [(played * i // count, played * (i + 1) // count) for i in range(count)]
        return [Point(start + 1, end, self.won.count(1, start, end)) for start, end in edges]

    def as_json(self) -> dict[str, Any]:
        games, wins = len(self.won), self.outcomes["won"]
        failures = [self.failure] if self.failure else []
        return {
            "game": self.game.name,
            "seed": self.request.seed,
            **self.settings,
            "solver": self.label,
            "boards": [deck.board for deck in self.decks],
            "model": str(self.model),
            "saved": self.saved,
            "complete": games == self.total,
            "games": games,
            "wins": wins,
            "win_rate": wins / games if games else None,
            "outcomes": dict(self.outcomes),
            "restarts": self.launches - 1,
            "curve": [x._asdict() | {"win_rate": x.win_rate} for x in self.curve()],
            "faults": msgspec.to_builtins(list(self.troubles.values())),
            "failed": [{"solver": self.label, "reason": reason} for reason in failures],
        }


def _last_lines(text: str) -> str:
    return "\n".join(line[-300:] for line in text.splitlines()[-_LAST_LINES:])


def _reported_error(output: str) -> Fault | None:
    """An `error` reply among a solver's last words, as an adapter sends when saving raises."""
    for line in output.splitlines():
        if line.startswith("{"):
            try:
                reply = replies.read_reply(line.encode())
            except Fault:
                continue
            if bytes(reply.type) == b'"error"':
                return replies.read_error(reply)
    return None
