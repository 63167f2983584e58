"""The chance to win that each guess gave away.

`win_chance` rates the clicks of one position, `reviewer` those of a game, and `totals` adds games
up and says where the chance goes.
"""
