"""From saved games to figures: summaries, comparisons, faults and examples."""
