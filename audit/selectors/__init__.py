"""Every read goes through here, so that pages and API show a role the same things."""
