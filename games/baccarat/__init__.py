"""Baccarat (punto banco): two hands, drawn by a fixed table, and every wager decided by one coup."""
