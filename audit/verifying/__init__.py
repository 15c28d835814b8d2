"""Checking a report with no database and no Django. The service writes with the same definitions."""
