"""The commands that only Minesweeper has."""
