"""Playing games: the trial loop, scheduling, and the back ends that run it."""
