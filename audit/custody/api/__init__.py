"""Custody for programs. A witness confirms only on the pages, under their own sign-in."""
