"""Versions of a jurisdiction's figures, their approval, and which was in force when."""
