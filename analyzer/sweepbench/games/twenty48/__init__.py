"""2048: rules, new tiles and figures."""
