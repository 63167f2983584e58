"""Run, compare and watch Minesweeper solvers written in any language."""

__version__ = "0.1.0"
