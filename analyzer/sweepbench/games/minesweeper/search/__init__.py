"""The best guess in a position with no safe cell. Importing this package imports Numba.

`choose` tries each technique in turn: a coin toss, perfect play (`layouts`, `endgame`), then a
`tree` of guesses, which `expand` grows and the `networks` value. See docs/lookahead.md.
"""

from .api import Explanation, Search
from .settings import EFFORTS, Settings
