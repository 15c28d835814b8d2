"""The checks of the shoe."""
