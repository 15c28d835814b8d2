"""What happened at the tables, and who decided what."""
