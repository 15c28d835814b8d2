"""The wagers of baccarat: how each wins, and what a rulebook pays for that."""
