"""The run file, and finding games in it."""
