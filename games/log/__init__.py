"""Session logs: bytes in, and events with their line numbers or problems out."""
