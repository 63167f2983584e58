"""Plays the game that is on the display, with the mouse."""
