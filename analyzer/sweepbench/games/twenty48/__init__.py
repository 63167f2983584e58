"""2048: rules, dealing and figures."""
