"""The wagers of sic bo: how each wins, and what a rulebook pays for that."""
