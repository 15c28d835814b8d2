"""gunicorn's settings. It logs through ours, and keeps no access log, as an address can hold a player's name."""

from compliance import logs

worker_class = "gthread"
threads = 4
timeout = graceful_timeout = 120
control_socket_disable = True
logconfig_dict = logs.configuration() | {
    "loggers": {"gunicorn.error": {"level": "INFO", "propagate": True}, "gunicorn.access": {"propagate": False}}
}
