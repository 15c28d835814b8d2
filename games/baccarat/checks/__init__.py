"""The checks of a coup: its draws, and the result that was declared."""
