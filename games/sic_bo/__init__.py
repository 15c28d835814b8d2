"""Sic bo: three dice, and every wager decided by one throw."""
