"""Reads Minesweeper from images, and plays it on the display."""
