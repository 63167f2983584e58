"""What charts and replays need beyond a summary, gathered in one pass and in constant memory."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean

from sweepbench.analysis.summary import Result, Summary, counted_records
from sweepbench.games.base import BoardSet, Game, JsonDict
from sweepbench.storage.outcomes import OutcomeTable
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile

STAGES = 20
_MOST_SQUARES = 40  # Along a side of the map of losses. A larger board shares them.
_EXAMPLES = 9
_MILESTONE_STEP = 1.04
_DENSITY_SAMPLE = 200


@dataclass
class SeriesData:
    """How one solver's games on one board went."""

    deck: int
    solver: int
    result: Result
    size: tuple[int, int]  # Of the map in `spots`.
    density: float | None
    milestones: list[tuple[int, int]] = field(default_factory=list)  # Games and wins so far.
    endings: Counter[str] = field(default_factory=Counter)  # A loss's cause, or else the outcome.
    stages: list[int] = field(default_factory=lambda: [0] * STAGES)  # Losses by share cleared.
    spots: Counter[tuple[int, int]] = field(default_factory=Counter)
    examples: dict[str, list[GameRecord]] = field(default_factory=dict)  # The first of each ending.


@dataclass
class ChartData:
    courses: list[SeriesData]  # Those with games, by board and solver.
    causes: dict[str, bool]  # Each cause of loss that was seen, and whether it is a mistake.
    scores: OutcomeTable
    shared: list[bytes]  # For each deck, the games that count.


def survey_of(run: RunFile, summary: Summary) -> ChartData:
    """A run that is still playing may have grown since the summary; the extra is left out."""
    plan, scores = run.plan, OutcomeTable(run)
    survey = ChartData([], {}, scores, [scores.shared(deck) for deck in range(len(plan.decks))])
    results = iter(summary.results)
    for number, deck in enumerate(plan.decks):
        width, height = _size(run.game, deck.id(0))
        size = min(width, _MOST_SQUARES), min(height, _MOST_SQUARES)
        density = _density(run.game, deck)
        for solver, result in zip(plan.playing, results, strict=False):
            if result.games:
                survey.courses.append(SeriesData(number, solver, result, size, density))
                _follow(run, survey.courses[-1], survey, (width, height))
    return survey


def _follow(run: RunFile, course: SeriesData, survey: ChartData, size: tuple[int, int]) -> None:
    deck, total = run.plan.decks[course.deck], course.result.games
    records = counted_records(run, (course.deck, course.solver), survey.shared[course.deck])
    milestone = 1.0
    for games, record in zip(range(1, total + 1), records, strict=False):
        facts = {} if record.outcome == "won" else record.read_facts()
        cause = run.game.cause(record.outcome, facts) if facts else None
        if cause and cause not in survey.causes:
            survey.causes[cause] = _ends_in_a_mistake(run, record)
        ending = cause or record.outcome
        course.endings[ending] += 1
        if course.endings[ending] <= _EXAMPLES:
            course.examples.setdefault(ending, []).append(record)
        if games >= milestone or games == total:
            course.milestones.append((games, course.endings["won"]))
            milestone = games * _MILESTONE_STEP
        if record.outcome == "lost":
            # The boards of a list need not all be of one size.
            own_size = _size(run.game, deck.id(record.number)) if deck.ids else size
            _place_loss(course, facts, own_size)


def _place_loss(course: SeriesData, facts: JsonDict, size: tuple[int, int]) -> None:
    if (cleared := facts.get("cleared")) is not None:
        course.stages[min(int(cleared * STAGES), STAGES - 1)] += 1
    if spot := facts.get("spot"):
        x, y = (int((spot[axis] + 0.5) * course.size[axis] / size[axis]) for axis in (0, 1))
        course.spots[x, y] += 1


def _ends_in_a_mistake(run: RunFile, record: GameRecord) -> bool:
    packed = (run.record(*record[:3]) or record).grades
    grades = run.game.unpack_grades(packed) if packed else []
    return bool(grades and grades[-1] and grades[-1].mistake)


def _size(game: Game, game_id: str) -> tuple[int, int]:
    tiles = game.deal(game_id).tiles()
    return len(tiles[0]), len(tiles)


def _density(game: Game, deck: BoardSet) -> float | None:
    """Mines a cell, where a game tells its solvers of any."""
    starts = [game.deal(x).start_fields() for x in deck.ids[:_DENSITY_SAMPLE] or [deck.id(0)]]
    if not {"width", "height", "mines"} <= starts[0].keys():
        return None
    return fmean(start["mines"] / (start["width"] * start["height"]) for start in starts)
