"""Checks of a craps table that move no money."""
