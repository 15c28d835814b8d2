"""Roulette, on a wheel with one, two or three zeros."""
