"""What the page's terms mean. It explains those that a run uses, and passes over any other."""

MEANINGS = {
    "95% interval": "Where the true win rate very likely lies, given this many games.",
    "luck-adjusted": "The win rate with the luck of each guess subtracted. It estimates the same "
    "thing, more tightly.",
    "mistakes a game": "Needless guesses and blunders, whether or not they hit a mine.",
    "accuracy": "The share of graded clicks that were safe or forced.",
    "flag accuracy": "The share of placed flags that sat on mines.",
    "mean score": "The mean of the final scores, with the reach of its 95% interval.",
    "ms a game": "The time spent waiting for the solver.",
    "other endings": "Games that were neither won nor lost. They count as played and not won.",
    "first": "The click that opens the game.",
    "forced": "A guess with no safe cell left, at close to the lowest risk on the board.",
    "risky": "A guess more than 10 points riskier than the safest cell.",
    "needless": "A guess while some cell was provably safe.",
    "blunder": "A click on a cell that was provably a mine.",
    "ungraded": "A click in a position too tangled to count.",
}
