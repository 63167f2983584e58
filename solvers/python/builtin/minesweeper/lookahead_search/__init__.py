"""How `lookahead` picks a guess. `choose` is the way in, and docs/lookahead.md tells the story."""
