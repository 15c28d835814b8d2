"""Validation, for the pages and the API alike."""
