"""`play`: a game by hand, with hints from a solver."""
