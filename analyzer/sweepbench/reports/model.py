"""The report model: every figure, sentence and table of a run. A format only renders it."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from sweepbench.analysis.chart_data import ChartData
from sweepbench.analysis.comparisons import MAX_SOLVERS_FOR_ALL_PAIRS, Comparison
from sweepbench.analysis.examples import Example, chosen_examples
from sweepbench.analysis.summary import FailedSolver, Result, Summary
from sweepbench.config import ON
from sweepbench.reports import sentences
from sweepbench.reports.headline import evidence, headline
from sweepbench.reports.text_tables import Table, TableColumn, further_tables, results_table
from sweepbench.storage.merged import caveats
from sweepbench.storage.plan import SeriesKey
from sweepbench.storage.run_reader import RunReader
from sweepbench.text import command_line, counted, one_line


class BoardSection(NamedTuple):
    """One board's results, for a format that shows the boards one by one."""

    board: str
    games: str
    table: Table
    further_tables: list[Table]
    comparisons: list[tuple[str, bool]]  # Each sentence, and whether it has a verdict.
    yardstick: str | None


class AdviceItem(NamedTuple):
    result: Result
    text: str
    game_id: str
    command: str


class Report:
    """Only `chart_data` and `examples` need the run to be still open."""

    def __init__(self, run: RunReader, summary: Summary, named: Sequence[Example] = ()) -> None:
        """`named` holds the games that the user asked to see."""
        self.run, self.summary, self.named = run, summary, named
        plan = run.plan
        rules = [f"{name.replace('_', ' ')} {value}" for name, value in plan.rules.items()]
        rules = [rule.removesuffix(f" {ON}") for rule in rules]
        self.heading = ", ".join([plan.game.capitalize(), *rules, f"seed {plan.seed}"])
        self.headline, self.evidence = headline(summary), evidence(summary, plan.margin)
        # Each board has the order of the command line; with many solvers, the best come first.
        self._is_ranked = len(plan.playing) > MAX_SOLVERS_FOR_ALL_PAIRS
        self._by_board = [
            sorted(group, key=lambda x: x.rank_key, reverse=True) if self._is_ranked else [*group]
            for _, group in groupby(summary.results, key=lambda result: result.board)
        ]
        self.results = [result for board in self._by_board for result in board]
        self.games = counted(sum(result.games for result in self.results), "game")
        self.table = results_table(self.results, run.game)
        self.further_tables = further_tables(self.results, run.game)
        several = len(self._by_board) > 1
        self.comparisons = [
            sentences.comparison_sentence(pair, plan.margin, several)
            for pair in summary.comparisons
        ]
        self.faults = [sentences.fault_text(group) for group in summary.faults]
        self.caveats = caveats(run)
        self.failures = [sentences.failure_sentence(failed) for failed in summary.failed]
        self._is_unfinished = bool(self.results) and not summary.complete
        self._lacks_grades = bool(self.results and run.game.grader) and (
            not plan.grade or summary.has_ungraded
        )

    @property
    def brief_warnings(self) -> list[str]:
        """For a format that shows the faults and failures themselves close by."""
        return (
            [sentences.BRIEFLY_UNFINISHED, *self.caveats] if self._is_unfinished else self.caveats
        )

    def grade_hint(self, name_files: bool) -> str | None:
        """How to add grades, if they are missing."""
        files = [file.path for file in self.run.files] if name_files else []
        lead = (
            "It has no grades"
            if name_files and not self.run.plan.grade
            else "Not every game has grades"
        )
        command = command_line("report", *files, "--grade")
        return f"{lead}. Add them with: {command}" if self._lacks_grades else None

    @property
    def review_hint(self) -> str | None:
        if not any(x.result.advice and x.result.advice.needs_review for x in self.brief_advice):
            return None
        command = command_line("report", *(file.path for file in self.run.files), "--review")
        return f"See what guesses give away: {command}"

    @property
    def warnings(self) -> list[str]:
        """What a reader must know before trusting the figures."""
        found = [sentences.UNFINISHED] if self._is_unfinished else []
        if failed := self.summary.failed:
            found.append(
                f"Left out after failing: {', '.join(one_line(x.solver) for x in failed)}."
            )
        if faults := sum(group.count for group in self.summary.faults):
            found.append(f"{counted(faults, 'game')} ended in a fault or a stall.")
        return found

    @property
    def boards(self) -> list[BoardSection]:
        return [self._section(results) for results in self._by_board]

    def _section(self, results: list[Result]) -> BoardSection:
        board, game, margin = results[0].board, self.run.game, self.run.plan.margin
        table = results_table(results, game, one_board=True)
        if self._is_ranked:
            ranks = [1 + sum(other.rank_key > x.rank_key for other in results) for x in results]
            table.insert(0, TableColumn("#", list(map(str, ranks))))
        pairs = (pair for pair in self.summary.comparisons if pair.board == board)
        return BoardSection(
            board,
            counted(results[0].games, "game") + (" each" if len(results) > 1 else ""),
            table,
            further_tables(results, game),
            [
                (sentences.comparison_sentence(x, margin), bool(x.stronger or x.equivalent))
                for x in pairs
            ],
            sentences.yardstick_sentence(results),
        )

    @property
    def advice(self) -> list[AdviceItem]:
        """For each solver, from the last board where there is something to advise."""
        return list({x.result.solver: x for x in self._advice(self.summary.results)}.values())

    @property
    def brief_advice(self) -> list[AdviceItem]:
        """From the last board alone: for one solver or two, or else for the first."""
        results = [x for x in self.summary.results if x.board == self.summary.results[-1].board]
        return self._advice(results if len(results) <= 2 else results[:1])

    def _advice(self, results: list[Result]) -> list[AdviceItem]:
        items = []
        for result in results:
            if advice := result.advice:
                game_id = self.run.plan.game_id(result.series, advice.example)
                command = self.replay_command(result.series, advice.example, move=advice.move)
                items.append(AdviceItem(result, advice.text, game_id, command))
        return items

    def replay_command(
        self, series: SeriesKey, index: int, name_file: bool = True, move: int | None = None
    ) -> str:
        """It opens a game at a move or its end. The solver is named as in the game's own file."""
        file, own = self.run.origin(series)
        path = [file.path] if name_file else []
        solver = ["--solver", file.plan.label(own)] if len(file.plan.solvers) > 1 else []
        where = ["--move", move] if move else ["--end"]
        return command_line("replay", *path, "--id", file.plan.game_id(own, index), *where, *solver)

    @cached_property
    def chart_data(self) -> ChartData:
        return ChartData(self.run, self.summary)

    @property
    def examples(self) -> list[Example]:
        return chosen_examples(self.run, self.summary, self.chart_data)

    @property
    def glossary(self) -> dict[str, str]:
        """What the table's columns and the causes of loss mean."""
        causes = self.run.game.grader.causes if self.run.game.grader else {}
        meanings = {column.title: column.meaning for column in self.table if column.meaning}
        return meanings | {cause: causes[cause] for cause in sorted(self.chart_data.causes)}

    def quoted(self, name: Callable[[str], str], text: Callable[[str], str]) -> "Report":
        """The report with every name, and all that a solver said, passed through these."""
        summary = self.summary
        results = [
            dataclasses.replace(x, solver=name(x.solver), board=name(x.board))
            for x in summary.results
        ]
        pairs = [_renamed(pair, name) for pair in summary.comparisons]
        faults = [replace(x, solver=name(x.solver), detail=text(x.detail)) for x in summary.faults]
        failed = [FailedSolver(name(solver), text(reason)) for solver, reason in summary.failed]
        quoted = dataclasses.replace(
            summary, results=results, comparisons=pairs, faults=faults, failed=failed
        )
        return Report(self.run, quoted, self.named)


def _renamed(pair: Comparison, name: Callable[[str], str]) -> Comparison:
    score = pair.score and replace(pair.score, better=pair.score.better and name(pair.score.better))
    a, b, better = name(pair.a), name(pair.b), pair.better and name(pair.better)
    return replace(pair, a=a, b=b, board=name(pair.board), better=better, score=score)
