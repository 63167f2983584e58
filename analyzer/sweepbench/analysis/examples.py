"""Chooses the games of a run that are most worth replaying."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Literal, NamedTuple

from sweepbench.analysis.chart_data import ChartData
from sweepbench.analysis.comparisons import pairings
from sweepbench.analysis.summary import Summary
from sweepbench.errors import InputError
from sweepbench.games.base import BoardSet
from sweepbench.storage.merged import example_of
from sweepbench.storage.query import solver_number
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile

MOST_NAMED = 100
_SPLITS_WEIGHED = 12
Why = Literal["named", "lesson", "split", "loss", "fault", "win"]


class Highlight(NamedTuple):
    why: Why
    deck: int
    number: int
    solvers: tuple[int, ...]  # One, or two to set side by side.


def named_games(run: RunFile, names: Sequence[str]) -> list[Highlight]:
    """Each name is an id, or an index on every board. Solvers are shown two at a time."""
    found: list[Highlight] = []
    for name in dict.fromkeys(names):
        before = len(found)
        for place, deck in enumerate(run.plan.decks):
            if (number := _index(deck, name.strip())) is None:
                continue
            solvers = [x for x in range(len(run.plan.solvers)) if run.record(place, x, number)]
            pairs = (tuple(solvers[at : at + 2]) for at in range(0, len(solvers), 2))
            found += [Highlight("named", place, number, pair) for pair in pairs]
        if len(found) == before:
            raise InputError(
                f"{run.path} has no game {name[:80]!r}. Give --include an index or an id; "
                "`sweepbench export --format csv` lists them."
            )
        if len(found) > MOST_NAMED:
            raise InputError(f"--include names more than {MOST_NAMED} replays. Name fewer games.")
    return list(dict.fromkeys(found))


def telling_games(run: RunFile, summary: Summary, survey: ChartData) -> list[Highlight]:
    """The kinds take turns, so that the list has some of each wherever it is cut short."""
    kinds = (
        _lessons(run, survey),
        _splits(run, survey),
        _losses(survey),
        _faults(run, summary),
        _wins(survey),
    )
    unique: dict[object, Highlight] = {}
    for highlight in filter(None, chain.from_iterable(zip_longest(*kinds))):
        unique.setdefault(highlight[1:], highlight)
    return list(unique.values())


def _index(deck: BoardSet, name: str) -> int | None:
    if name in deck.ids:
        return deck.ids.index(name)
    digits = name if deck.ids else name.lower().removeprefix(f"{deck.stem}-")
    if digits.isdecimal() and len(digits) < 12 and int(digits) < deck.games:
        return int(digits)
    return None


def _lessons(run: RunFile, survey: ChartData) -> Iterator[Highlight]:
    """The last board first: it is the one that advice is given for."""
    for course in sorted(survey.courses, key=lambda course: -course.deck):
        if step := course.result.advice:
            number = _index(run.plan.decks[course.deck], example_of(step))
            if number is not None:
                yield Highlight("lesson", course.deck, number, (course.solver,))


def _splits(run: RunFile, survey: ChartData) -> Iterator[Highlight]:
    """For each pair, a board that only one of them won, each way round."""
    pairs = pairings(run.plan.playing)
    for a, b in [*pairs, *((b, a) for a, b in pairs)]:
        for deck, shared in reversed(list(enumerate(survey.shared))):
            only_a = survey.scores.wins((deck, a), shared) & ~survey.scores.wins((deck, b), shared)
            numbers = islice(_members(only_a), _SPLITS_WEIGHED)
            if losses := [record for x in numbers if (record := run.record(deck, b, x))]:
                best = max(losses, key=lambda record: _worth(run, survey, record))
                yield Highlight("split", deck, best.number, (a, b))


def _members(games: int) -> Iterator[int]:
    """The indexes in one of the scoreboard's sets, which have a byte for each game."""
    while games:
        lowest = games & -games
        yield lowest.bit_length() // 8
        games ^= lowest


def _worth(run: RunFile, survey: ChartData, loss: GameRecord) -> tuple[bool, int]:
    """A mistake teaches more than bad luck, and a late loss more than an early one."""
    cause = run.game.cause(loss.outcome, loss.read_facts())
    return survey.causes.get(cause or "", False), loss.moves


def _losses(survey: ChartData) -> list[Highlight]:
    """A game of middling length for each solver, board and cause. Every cause comes up early."""
    by_cause: dict[str, list[Highlight]] = {}
    for course in sorted(survey.courses, key=lambda course: -course.deck):
        for ending, records in course.examples.items():
            if ending in survey.causes or ending in ("lost", "gave_up"):
                middling = sorted(records, key=lambda record: record.moves)[len(records) // 2]
                highlight = Highlight("loss", course.deck, middling.number, (course.solver,))
                by_cause.setdefault(ending, []).append(highlight)
    return [x for x in chain.from_iterable(zip_longest(*by_cause.values())) if x]


def _faults(run: RunFile, summary: Summary) -> Iterator[Highlight]:
    """Each solver's commonest kind first."""
    boards = [deck.board for deck in run.plan.decks]
    by_solver: dict[str, list[Highlight]] = {}
    for trouble in summary.faults:
        solvers = (solver_number(run, trouble.solver),)
        highlight = Highlight("fault", boards.index(trouble.board), trouble.index, solvers)
        by_solver.setdefault(trouble.solver, []).append(highlight)
    return filter(None, chain.from_iterable(zip_longest(*by_solver.values())))


def _wins(survey: ChartData) -> list[Highlight]:
    """One for each solver, on the last board where it has any."""
    wins = {
        course.solver: Highlight("win", course.deck, records[0].number, (course.solver,))
        for course in survey.courses
        if (records := course.examples.get("won"))
    }
    return list(wins.values())
