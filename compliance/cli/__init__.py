"""The ``boxperson`` command. A command loads Django only if it needs the database."""
