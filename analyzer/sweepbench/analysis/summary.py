"""A run in figures: the one value that tables, JSON and reports all show."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from sweepbench.analysis.comparisons import Comparison, compare_all
from sweepbench.analysis.comparisons import counted_records as counted_records
from sweepbench.analysis.faults import FaultGroup, FaultGrouper
from sweepbench.games.base import JsonDict
from sweepbench.stats import proportions
from sweepbench.storage.outcomes import Lane, OutcomeTable
from sweepbench.storage.query import replay_command
from sweepbench.storage.record import OUTCOMES
from sweepbench.storage.run_file import RunFile

Interval = tuple[float, float]
# Every result has these fields, which are null where a game has no such thing.
_ALWAYS = ("accuracy", "mistakes_per_game", "flag_accuracy", "grades", "loss_causes")


class NextStep(msgspec.Struct):
    words: str
    command: str


class Result(msgspec.Struct, kw_only=True):
    solver: str
    board: str
    games: int
    wins: int
    win_rate: float | None
    win_rate_ci: Interval | None
    adjusted_win_rate: float | None = None
    adjusted_win_rate_ci: Interval | None = None
    outcomes: dict[str, int]
    moves_per_game: float | None
    ms_per_game: float | None
    advice: NextStep | None
    figures: JsonDict  # The game's own. JSON has them beside the fields above.

    @property
    def merit(self) -> tuple[int, float]:
        """What solvers are ranked by: their wins, then their mean score if the game has one."""
        return self.wins, (self.figures.get("score") or {}).get("mean", 0)


class Failure(msgspec.Struct):
    solver: str
    reason: str


class Summary(msgspec.Struct, kw_only=True):
    game: str
    seed: int
    settings: JsonDict  # JSON has them beside `seed`.
    complete: bool
    failed: list[Failure]
    results: list[Result]
    comparisons: list[Comparison]
    faults: list[FaultGroup]

    def document(self) -> dict[str, Any]:
        """What `--json` prints."""
        plain = msgspec.json.decode(msgspec.json.encode(self))  # NaN becomes null here.
        for result in plain["results"]:
            result |= dict.fromkeys(_ALWAYS) | result.pop("figures")
        for pair in plain["comparisons"]:
            pair |= {f"score_{name}": x for name, x in (pair.pop("score") or {}).items()}
        head = {"game": self.game, "seed": self.seed, "first_click": None} | plain.pop("settings")
        return head | plain  # type: ignore[no-any-return]


def summarize(run: RunFile, adjust: bool = True) -> Summary:
    """Reads the run a page at a time. An unfinished one counts what every solver has played."""
    plan, scores, troubles = run.plan, OutcomeTable(run), FaultGrouper(run)
    results, complete = [], bool(plan.playing)
    for deck in range(len(plan.decks)):
        shared = scores.shared(deck)
        complete &= shared.count(1) == plan.decks[deck].games
        for solver in range(len(plan.solvers)):
            if solver in plan.playing:
                results.append(_result(run, (deck, solver), shared, troubles, adjust))
            else:
                for record in run.records(deck, solver, bulk=False):
                    troubles.add(record)
    return Summary(
        game=plan.game,
        seed=plan.seed,
        settings=plan.settings,
        complete=complete,
        failed=[Failure(x.label, x.failure) for x in plan.solvers if x.failure is not None],
        results=results,
        comparisons=compare_all(run, scores),
        faults=troubles.groups(),
    )


def _result(
    run: RunFile, lane: Lane, shared: bytes, troubles: FaultGrouper, adjust: bool
) -> Result:
    deck, tally = run.plan.decks[lane[0]], run.game.tally()
    outcomes: Counter[str] = Counter()
    moves, ms, graded = 0, 0.0, True
    for record in counted_records(run, lane, shared):
        outcomes[record.outcome] += 1
        moves += record.moves
        ms += record.ms
        facts = record.read_facts()
        graded &= "guesses" in facts
        tally.add(record.number, record.outcome, facts)
        troubles.add(record)

    games, wins = outcomes.total(), outcomes["won"]
    step = None
    if advice := tally.advice():
        step = NextStep(advice.words, replay_command(run, lane[1], deck.id(advice.example)))
    result = Result(
        solver=run.plan.solvers[lane[1]].label,
        board=deck.board,
        games=games,
        wins=wins,
        win_rate=wins / games if games else None,
        win_rate_ci=proportions.wilson(wins, games),
        outcomes={name: outcomes[name] for name in OUTCOMES if outcomes[name]},
        moves_per_game=moves / games if games else None,
        ms_per_game=ms / games if games else None,
        advice=step,
        figures=tally.figures(),
    )
    # Luck can be subtracted only where the boards are uniformly random.
    if adjust and games and graded and not deck.ids:
        _subtract_luck(result, run, lane, shared)
    return result


def _subtract_luck(result: Result, run: RunFile, lane: Lane, shared: bytes) -> None:
    from sweepbench.stats.control_variates import adjusted_win_rate

    def games() -> Iterator[tuple[int, bool, Any]]:
        for record in counted_records(run, lane, shared):
            yield record.number, record.outcome == "won", record.read_facts()["guesses"]

    if adjusted := adjusted_win_rate(games):
        result.adjusted_win_rate, result.adjusted_win_rate_ci = adjusted
