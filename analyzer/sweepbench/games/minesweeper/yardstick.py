"""What the strongest built-in wins on the standard boards, as benchmarks/records.py measures it."""

SOLVER = "lookahead"

# Luck-adjusted, by board and first-click rule.
WIN_RATES = {
    ("8x8/10", "safe"): 0.8183,
    ("9x9/10", "safe"): 0.9168,
    ("16x16/40", "safe"): 0.7846,
    ("30x16/99", "safe"): 0.4130,
    ("8x8/10", "opening"): 0.9050,
    ("9x9/10", "opening"): 0.9718,
    ("16x16/40", "opening"): 0.8917,
    ("30x16/99", "opening"): 0.5459,
}
