"""Grade the clicks of a game, or one click in a position. `grader` is the way in.

`grade_game` follows a game's log, `deduction` proves the easy clicks safe, and `grade_click` grades
the rest from the exact odds. `luck_features` and `control_variates` measure what the luck
adjustment needs. `grades` and `game_grades` hold the results, and need no Numba. `proof` and
`proof_steps` find the clues behind a mistake, later and on demand.
"""
