"""Rulebooks: every figure that the replay uses, each with its rule and its basis."""
