"""Reading the custody log, and what comes of it."""
