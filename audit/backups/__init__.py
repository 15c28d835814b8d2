"""One file that holds an installation. It restores into either kind of database, and into any later release."""
