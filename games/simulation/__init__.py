"""Seeded sample play, with mistakes on request."""
