"""The run file, and the statistics and exports drawn from it."""
