"""`play`: a game by hand, with a solver at the player's side."""
