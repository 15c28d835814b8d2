"""A table that is still being played."""
