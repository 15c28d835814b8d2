import compliance.celery  # noqa: F401  (so that jobs are sent to the broker in the settings)
