"""Reads a Minesweeper board from a picture."""
