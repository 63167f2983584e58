"""Other ways to write a Minesweeper solver."""
