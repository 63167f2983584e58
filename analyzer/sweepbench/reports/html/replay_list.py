"""Draws the example games for the page, for as long as there is room and time."""

from dataclasses import dataclass

from sweepbench.analysis.examples import Example
from sweepbench.reports.html.replay_data import divergence, replay_data
from sweepbench.reports.model import Report
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_reader import RunReader
from sweepbench.text import one_line, printable
from sweepbench.views.replay import Replay

MAX_ENTRIES = 40
_MAX_BYTES = 2_000_000
_MAX_WORK = 5_000_000  # Tiles drawn.
_GROUPS = {
    "named": "Asked for",
    "advice": "What to build next",
    "split": "One won, the other did not",
    "loss": "Losses, by cause",
    "fault": "Faults",
    "win": "Wins",
}
_ENDINGS = {"timeout": "timed out", "illegal": "made an illegal move", "gave_up": "gave up"}


@dataclass
class ReplayEntry:
    """One entry of the viewer's list: a game as one solver played it, or as two did."""

    group: str
    title: str
    id: str
    solvers: list[str]
    commands: list[str]
    replays: list[str]  # Packed.
    divergence: tuple[int, int] | None
    work: int

    def for_script(self) -> dict[str, object]:
        commands = list(map(printable, self.commands))
        return {"replays": self.replays, "divergence": self.divergence, "commands": commands}


def replay_list(report: Report) -> list[ReplayEntry]:
    """In the viewer's order. Games that were asked for come on top of the limits."""
    entries, size, work = [_entry(report, example) for example in report.named], 0, 0
    for example in report.examples[:MAX_ENTRIES]:
        if size > _MAX_BYTES or work > _MAX_WORK:
            break
        entries.append(entry := _entry(report, example))
        size += sum(map(len, entry.replays + entry.commands))
        work += entry.work
    return sorted(entries, key=lambda entry: [*_GROUPS.values()].index(entry.group))


def _entry(report: Report, example: Example) -> ReplayEntry:
    run, index = report.run, example.game_index
    records = [record for series in example.series if (record := run.record(series, index))]
    replays = [replay_data(Replay.of_record(run, record)) for record in records]
    endings = ", ".join(_ending(run, record) for record in records)
    return ReplayEntry(
        group=_GROUPS[example.kind],
        title=f"{endings} · {one_line(run.plan.board(example.series[0]), 40)}, game {index:,}",
        id=run.plan.game_id(example.series[0], index),
        solvers=[run.plan.label(series) for series in example.series],
        commands=[report.replay_command(series, index) for series in example.series],
        replays=[replay.packed() for replay in replays],
        divergence=divergence(*replays) if len(replays) == 2 else None,
        work=sum(replay.work for replay in replays),
    )


def _ending(run: RunReader, record: GameRecord) -> str:
    name = one_line(run.plan.label(record.series), 40)
    if cause := run.cause(record):
        return f"{name} lost ({cause})"
    return f"{name} {_ENDINGS.get(record.outcome, record.outcome)}"
