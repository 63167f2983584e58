"""Jobs made of games: `check`, `drill` and `train`."""
