"""What the strongest built-in wins on the standard boards, as benchmarks/records.py measures it."""

SOLVER = "lookahead"

# Luck-adjusted, by board and first-click rule.
WIN_RATES = {
    ("30x16/99", "safe"): 0.4131,
}
