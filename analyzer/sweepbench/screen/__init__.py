"""Reads Minesweeper from pictures, and plays it on the display."""
