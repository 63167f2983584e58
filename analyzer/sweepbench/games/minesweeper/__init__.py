"""Minesweeper: rules, dealing, odds and grades."""
