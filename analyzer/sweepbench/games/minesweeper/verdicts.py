"""Puts a click's grade into words."""

from sweepbench.games.base import Grade
from sweepbench.games.minesweeper.metrics import LESSONS, MISTAKES
from sweepbench.text import percent


def verdict(
    name: str | None, risk: float | None, best_risk: float | None, reason: str | None
) -> Grade | None:
    """A grade with its explanation."""
    if name is None:
        return None
    words = name
    if name in ("forced", "risky"):
        words = f"{name} guess: {percent(risk, 0)} risk, lowest {percent(best_risk, 0)}"
    elif name == "needless":
        words = f"needless guess: {percent(risk, 0)} risk, with a safe cell"
    elif name == "blunder":
        words = "blunder: a certain mine"
    if reason:
        words += f", shown by {LESSONS[reason][0]}"
    guess = name in ("forced", "risky", "needless")
    return Grade(name, risk, best_risk, words, guess, name in MISTAKES)
