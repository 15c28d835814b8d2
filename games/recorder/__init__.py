"""Short entries from someone who watches video, as the events of a log."""
