"""The board's size, the goal, and how a move is stored."""

SIZE = 4
GOAL = 2048
DIRECTIONS = ("up", "down", "left", "right")
UP, DOWN, LEFT, RIGHT = range(4)
