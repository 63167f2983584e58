"""Reads a Minesweeper board from an image."""
