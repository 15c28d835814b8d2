"""What the checks of a coup work on."""
