"""Playing games: the trial loop, and the workers that run it."""
