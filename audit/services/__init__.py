"""Every write goes through here."""
