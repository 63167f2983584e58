"""The best guess in a position with no safe cell.

`choose` tries each technique in turn: a coin toss, perfect play (`layouts`, `endgame`), then a
`tree` of guesses, which `expand` grows and the `networks` value. See docs/lookahead.md.
`rate` gives the chance to win after any click, for the review of guesses.
"""

from .api import Explanation, Rating, Search, first_click
from .settings import EFFORTS, Settings
