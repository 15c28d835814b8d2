"""Disputes and other incidents, with their deadlines and letters."""
