"""Minesweeper's own figures for a solver, and what they say it should learn next."""

from collections import Counter

from sweepbench.games.base import Advice, Column, JsonDict, MetricsAccumulator
from sweepbench.text import percent

MISTAKES = ("needless", "blunder")
_RISKY_SHARE = 0.1

# For each kind of reasoning: what it would have taken to avoid a mistake, and what to build.
LESSONS = {
    "one_clue": (
        "one clue",
        "Add the one-clue rules: a number that has all its mines makes its other neighbours "
        "safe, and one that needs all its neighbours makes them mines.",
    ),
    "two_clues": (
        "two clues together",
        "Add the two-clue rule: where A needs as many more mines than B as it has cells of its "
        "own, those are mines and B's own cells are safe.",
    ),
    "frontier": (
        "the whole frontier",
        "Add a search over the mine layouts that fit all the clues: a cell that is free in every "
        "one of them is safe.",
    ),
    "mine_count": (
        "the mine count",
        "Use the number of mines left to rule out layouts, above all near the end of a game.",
    ),
}


def _column(title: str, key: str, pattern: str) -> Column:
    def show(figures: JsonDict) -> str | None:
        return None if figures[key] is None else format(figures[key], pattern)

    return Column(title, show)


COLUMNS = (
    _column("mistakes a game", "mistakes_per_game", ".2f"),
    _column("accuracy", "accuracy", ".1%"),
    _column("flag accuracy", "flag_accuracy", ".1%"),
)


class MinesweeperMetrics(MetricsAccumulator):
    def __init__(self) -> None:
        self.games = self.graded = self.flags = self.right_flags = 0
        self.grades: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.causes: Counter[str] = Counter()
        # Losses by what would have prevented them, and the first game of each kind.
        self.losses: Counter[str] = Counter()
        self.examples: dict[str, int] = {}

    def add(self, index: int, outcome: str, facts: JsonDict) -> None:
        self.games += 1
        if "grades" not in facts:
            return
        self.graded += 1
        self.flags += facts["flags"]
        self.right_flags += facts["right_flags"]
        for name, count in facts["grades"].items():
            self.grades[name] += count
        for name, count in facts["reasons"].items():
            self.reasons[name] += count
        if outcome == "lost":
            self.causes[facts["last"]] += 1
            kind = facts["last_reason"] if facts["last"] in MISTAKES else facts["last"]
            self.losses[kind] += 1
            self.examples.setdefault(kind, index)

    def figures(self) -> JsonDict:
        grades = self.grades
        judged = grades.total() - grades["first"] - grades["ungraded"]
        figures = {
            "accuracy": (grades["safe"] + grades["forced"]) / judged if judged else None,
            "mistakes_per_game": sum(grades[name] for name in MISTAKES) / max(self.graded, 1),
            "flag_accuracy": self.right_flags / self.flags if self.flags else None,
            "grades": dict(grades.most_common()),
            "loss_causes": dict(self.causes.most_common()),
            "mistake_reasons": dict(self.reasons.most_common()),
        }
        return figures if 0 < self.graded == self.games else dict.fromkeys(figures)

    def advice(self) -> Advice | None:
        lost = self.losses.total()
        if not lost or self.graded < self.games:
            return None
        # A few risky guesses are what a deep search makes on purpose.
        risky = ["risky"] if self.losses["risky"] >= _RISKY_SHARE * lost else []
        kind = max((*LESSONS, *risky), key=lambda kind: self.losses[kind])
        share = percent(self.losses[kind] / lost, 0)
        if not self.losses[kind]:
            kind = self.losses.most_common(1)[0][0]
            words = (
                "No loss came from a provable mistake. What is left to gain is in choosing the "
                "guesses that reveal the most."
            )
        elif kind == "risky":
            words = (
                f"{share} of its losses were guesses far riskier than the safest cell. Unless a "
                "deeper search chose them, work out each cell's odds and take the lowest."
            )
        else:
            needed, lesson = LESSONS[kind]
            words = f"{share} of its losses were mistakes that {needed} would have shown. {lesson}"
        return Advice(words, self.examples[kind])
