"""What a run comes to, in the few sentences that open a report."""

from collections import Counter
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sweepbench.analysis.comparisons import MAX_SOLVERS_FOR_ALL_PAIRS, Comparison
from sweepbench.analysis.summary import Result, Summary
from sweepbench.reports import sentences
from sweepbench.text import counted, one_line, percent

_MAX_BOARDS = 6


class Ranking(NamedTuple):
    """The solvers on one board, best first, and the tests that the best took part in."""

    ranked: list[Result]
    tests: list[Comparison]

    @property
    def leader(self) -> str:
        return self.ranked[0].solver

    @property
    def fully_tested(self) -> bool:
        return len(self.tests) == len(self.ranked) - 1

    @property
    def decided(self) -> bool:
        return self.fully_tested and all(pair.stronger == self.leader for pair in self.tests)


def rankings(summary: Summary) -> list[Ranking]:
    found = []
    for board, group in groupby(summary.results, key=lambda result: result.board):
        ranked = sorted(group, key=attrgetter("rank_key"), reverse=True)
        pairs = [pair for pair in summary.comparisons if pair.board == board]
        # With luck taken out, the strongest may not be the one with the most wins.
        beats = Counter(pair.stronger for pair in pairs)
        beats_all = [x for x in ranked if beats[x.solver] == len(ranked) - 1]
        ranked = beats_all + [x for x in ranked if x not in beats_all]
        if ranked[0].games:
            found.append(Ranking(ranked, [x for x in pairs if ranked[0].solver in (x.a, x.b)]))
    return found


def headline(summary: Summary) -> str:
    boards = rankings(summary)
    if not boards:
        return "No games have been played." if summary.results else "No solver could play."
    first = boards[0]
    name = one_line(first.leader)
    where = first.ranked[0].board if len(boards) == 1 else counted(len(boards), "board")
    if len(first.ranked) == 1:
        rates = sorted(board.ranked[0].win_rate or 0 for board in boards)
        span = " to ".join(dict.fromkeys(map(percent, (rates[0], rates[-1]))))
        where = ", depending on the board" if rates[0] < rates[-1] else f" on {where}"
        return f"{name} won {span} of its games{where}."
    winners = [board.leader for board in boards if board.decided]
    if len(set(winners)) > 1:
        return "The strongest solver depends on the board."
    if winners:
        if len(winners) < len(boards):
            where = f"{len(winners)} of {where}"
        elif len(boards) > 1:
            where = "both boards" if len(boards) == 2 else f"all {where}"
        rank = "stronger" if len(first.ranked) == 2 else "strongest"
        return f"{one_line(winners[0])} is the {rank} on {where}."
    has_all_pairs = len(first.ranked) <= MAX_SOLVERS_FOR_ALL_PAIRS
    if has_all_pairs and all(pair.equivalent for pair in summary.comparisons):
        return f"There is no difference that matters on {where}."
    if len(boards) > 1:
        return f"No solver is clearly the strongest on any of {where}."
    if not first.fully_tested and first.ranked[0].wins > first.ranked[1].wins:
        return f"{name} won the most games on {where}, of {len(first.ranked)} solvers."
    return f"No solver is clearly the strongest on {where}."


def evidence(summary: Summary, margin: float | None) -> list[str]:
    """For each board, the best solver against the next best, or else its own figures."""
    boards = rankings(summary)
    found = []
    for board in boards[:_MAX_BOARDS]:
        rivals = (result.solver for result in board.ranked[1:])
        closest = next((x for rival in rivals for x in board.tests if rival in (x.a, x.b)), None)
        if closest is None or not board.fully_tested:
            found.append(sentences.result_sentence(board.ranked[0]))
        if closest:
            found.append(sentences.comparison_sentence(closest, margin, name_board=len(boards) > 1))
        found += filter(None, [sentences.yardstick_sentence(board.ranked)])
    if len(boards) > _MAX_BOARDS:
        found.append(f"The table has {counted(len(boards) - _MAX_BOARDS, 'more board')}.")
    return found
