"""Films the chosen games for the page, for as long as there is room and time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sweepbench.analysis.examples import Highlight
from sweepbench.reports.html.film import film_of, parting
from sweepbench.storage.merged import command_to_replay
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile
from sweepbench.text import one_line
from sweepbench.views.replay import Replay

MOST_SHOWS = 40
_MOST_BYTES = 2_000_000
_MOST_WORK = 5_000_000  # Tiles drawn.
_NAME_LENGTH = 40
GROUPS = {
    "named": "Asked for",
    "lesson": "What to build next",
    "split": "One won, the other did not",
    "loss": "Losses, by cause",
    "fault": "Faults",
    "win": "Wins",
}


@dataclass
class Show:
    """One entry of the viewer's list."""

    group: str
    title: str
    id: str
    solvers: list[str]
    commands: list[str]
    films: list[str]  # Packed.
    parting: tuple[int, int] | None


@dataclass
class Bill:
    shows: list[Show] = field(default_factory=list)
    size: int = 0
    work: int = 0

    @property
    def full(self) -> bool:
        return len(self.shows) >= MOST_SHOWS or self.size > _MOST_BYTES or self.work > _MOST_WORK

    def add(self, run: RunFile, highlight: Highlight) -> None:
        why, deck, number, solvers = highlight
        records = [record for x in solvers if (record := run.record(deck, x, number))]
        films = [film_of(Replay.of_record(run, record)) for record in records]
        game_id = run.plan.decks[deck].id(number)
        endings = ", ".join(_ending(run, record) for record in records)
        show = Show(
            group=GROUPS[why],
            title=f"{endings} · {one_line(run.plan.decks[deck].board, 40)}, game {number:,}",
            id=game_id,
            solvers=[run.plan.solvers[solver].label for solver in solvers],
            commands=[command_to_replay(run, solver, game_id) for solver in solvers],
            films=[film.packed() for film in films],
            parting=parting(*films) if len(films) == 2 else None,
        )
        self.shows.append(show)
        self.size += sum(map(len, show.films + show.commands))
        self.work += sum(film.work for film in films)


def shows_of(run: RunFile, named: Sequence[Highlight], telling: Sequence[Highlight]) -> list[Show]:
    """In the viewer's order. Games that were asked for come on top of the limits."""
    asked, chosen = Bill(), Bill()
    for highlight in named:
        asked.add(run, highlight)
    for highlight in telling:
        if chosen.full:
            break
        chosen.add(run, highlight)
    order = list(GROUPS.values())
    return sorted(asked.shows + chosen.shows, key=lambda show: order.index(show.group))


def _ending(run: RunFile, record: GameRecord) -> str:
    name = one_line(run.plan.solvers[record.solver].label, _NAME_LENGTH)
    if cause := run.game.cause(record.outcome, record.read_facts()):
        return f"{name} lost ({cause})"
    words = {"timeout": "timed out", "illegal": "made an illegal move", "gave_up": "gave up"}
    return f"{name} {words.get(record.outcome, record.outcome)}"
