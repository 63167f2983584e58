"""Minesweeper: rules, layouts, odds and grades."""
