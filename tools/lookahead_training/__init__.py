"""The parts of tools/train_lookahead.py. They reach into the search, whose weights they fit."""
