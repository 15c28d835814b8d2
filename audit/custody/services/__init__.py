"""Writing the custody log, and judging it."""
