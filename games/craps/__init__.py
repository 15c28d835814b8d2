"""Craps: the point, the wagers by mechanic, and the checks of the table."""
