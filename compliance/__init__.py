"""The deployable site: settings, URLs, Celery and the command line."""
