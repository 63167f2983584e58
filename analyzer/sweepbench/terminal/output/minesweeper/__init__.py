"""What Minesweeper's own commands print."""
