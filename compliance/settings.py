"""Django settings. Everything that differs between installations comes from the environment (docs/running.md)."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import dj_database_url

from audit.core.roles import ROLES
from compliance import environment as env
from compliance import logs, production, servers

DATA_FOLDER = env.data_folder()
SECRET_KEY = env.secret_key(DATA_FOLDER)
DEBUG = False
PRODUCTION = env.flag("BOXPERSON_PRODUCTION")
if PRODUCTION:
    production.refuse_if_unsafe(DATA_FOLDER, SECRET_KEY)

# The casino, until an admin saves its settings. Read these with audit.core.casino, which knows which of the two wins.
CASINO_NAME = env.text("BOXPERSON_CASINO")
LICENCE = env.text("BOXPERSON_LICENCE")
TIME_ZONE = env.time_zone()
CURRENCY = env.currency()
SHIFTS = env.shifts()
PAPER = env.one_of("BOXPERSON_PAPER", ("A4", "Letter"), "A4")
SET_BY_VARIABLE = env.casino_variables()
JURISDICTION = env.jurisdiction()  # the first; audit.jurisdictions knows which is in force

# The service
VIDEO_DAYS = env.whole("BOXPERSON_VIDEO_DAYS", 7)
PATTERN_DAYS = env.whole("BOXPERSON_PATTERN_DAYS", 30)
DATE_ORDER = env.one_of("BOXPERSON_DATE_ORDER", ("dmy", "mdy"))
SAMPLE_DATA = env.flag("BOXPERSON_SAMPLE_DATA")
LARGEST_UPLOAD = env.whole("BOXPERSON_MAX_UPLOAD_MB", 100) * 2**20
LARGEST_REQUEST = 2 * LARGEST_UPLOAD + 20 * 2**20  # well above it, so that an oversized log is refused by its name
QUIET_MINUTES = env.whole("BOXPERSON_QUIET_MINUTES", 10)
REQUESTS_PER_MINUTE = env.whole("BOXPERSON_REQUESTS_PER_MINUTE", 30_000)

# Storage
DATABASES: dict[str, Any] = {}
if _url := env.text("DATABASE_URL"):
    if not _url.startswith(("postgres://", "postgresql://")):
        raise env.SettingError("DATABASE_URL must begin postgresql://. Leave it unset to use the embedded database.")
    try:
        DATABASES["default"] = dj_database_url.parse(_url, conn_max_age=60, conn_health_checks=True)
    except ValueError:
        raise env.SettingError("DATABASE_URL is not of the form postgresql://user:password@host:5432/name.") from None
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
else:
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "boxperson.sqlite3",
        "CONN_MAX_AGE": 60,
        "OPTIONS": {
            # Writers queue instead of failing; a commit survives a power cut; REPLACE cannot pass the triggers.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA recursive_triggers=ON",
        },
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Jobs. The database row is the job; the broker only says when to look at it.
CA_FILE = servers.ca_file()
REDIS_URL = servers.redis_url(CA_FILE)
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 10}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "checks"
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
LEASE_SECONDS = env.whole("BOXPERSON_LEASE_SECONDS", 30)
CHORES_SECONDS = 10
CELERY_BEAT_SCHEDULE = {
    "chores": {"task": "audit.chores", "schedule": CHORES_SECONDS, "options": {"queue": "alerts", "expires": 60}}
}

# Alerts
SITE_URL = servers.site_url()
_mail = servers.mail_server()
EMAIL_BACKEND = "audit.alerts.mail.Backend"
EMAIL_HOST = _mail.host
EMAIL_PORT = _mail.port
EMAIL_HOST_USER = _mail.user
EMAIL_HOST_PASSWORD = _mail.password
EMAIL_USE_TLS = _mail.starts_tls
EMAIL_USE_SSL = _mail.scheme == "smtps"
EMAIL_TIMEOUT = 30  # seconds, for the whole exchange
DEFAULT_FROM_EMAIL = env.text("BOXPERSON_MAIL_FROM", "boxperson@localhost")

# The site
INSTALLED_APPS = [
    "audit",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "rest_framework",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "audit.core.request_log.logged",
    "audit.core.headers.guarded",
    "audit.core.request_size.limited",
    "audit.core.casino.held_for_each_request",
    "audit.core.pages.acts.lead_to_their_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "audit.core.pages.signing_in.gate",
    "audit.core.downloads.recorded",
    "axes.middleware.AxesMiddleware",
    "audit.core.once.middleware.ActingOnce",  # last, as it calls the view itself
]
ROOT_URLCONF = "compliance.urls"
_HERE = Path(__file__).resolve().parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries templates/ inside this package; a checkout has it beside.
        "DIRS": [_HERE.parent / "templates" if (_HERE.parent / "manage.py").exists() else _HERE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "audit.core.template_filters",
                "audit.core.once.tags",
                "audit.incidents.pages.tags",
                "audit.custody.pages.tags",
                "audit.reports.tags",
                "django.contrib.humanize.templatetags.humanize",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "audit.core.pages.context.site",
                "audit.review.pages.context.video",
            ],
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step
LANGUAGE_CODE = "en"
USE_I18N = False
USE_TZ = True

# Who may come in
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("BOXPERSON_HOSTS")]
AUTH_USER_MODEL = "audit.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
SESSION_COOKIE_AGE = 12 * 3600
SESSION_COOKIE_NAME = "boxperson_demo" if SAMPLE_DATA else "boxperson"  # browsers share cookies between ports
BEHIND_HTTPS_PROXY = PRODUCTION or env.flag("BOXPERSON_HTTPS")
SESSION_COOKIE_SECURE = BEHIND_HTTPS_PROXY
CSRF_FAILURE_VIEW = "audit.core.pages.expired.turn_away"
CSRF_COOKIE_SECURE = BEHIND_HTTPS_PROXY
SECURE_SSL_REDIRECT = BEHIND_HTTPS_PROXY
SECURE_HSTS_INCLUDE_SUBDOMAINS = BEHIND_HTTPS_PROXY
SECURE_HSTS_PRELOAD = BEHIND_HTTPS_PROXY
SECURE_HSTS_SECONDS = 365 * 86_400 if BEHIND_HTTPS_PROXY else 0
SECURE_REDIRECT_EXEMPT = ["^(healthz|readyz|metrics)$"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_HTTPS_PROXY else None
IDLE_MINUTES = env.whole("BOXPERSON_IDLE_MINUTES", 30)
TWO_FACTOR_ROLES = env.some_of("BOXPERSON_TWO_FACTOR_ROLES", ROLES)
OTP_TOTP_ISSUER = "Boxperson"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = ["username"]
SILENCED_SYSTEM_CHECKS = ["axes.W006"]  # it wants addresses locked too, but a whole pit shares one
AXES_LOCKOUT_TEMPLATE = "core/locked_out.html"
AXES_RESET_ON_SUCCESS = False  # audit.core.services.two_factor does it, once the whole sign-in is done
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "code", "recovery_code", "once"]
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_ADMIN = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["audit.core.api.access.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["audit.core.api.access.HasRight"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [
        "audit.core.api.parsing.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "audit.core.api.replies.AlwaysJSON",
    "DEFAULT_PAGINATION_CLASS": "audit.core.api.replies.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "EXCEPTION_HANDLER": "audit.core.api.replies.handle_exception",
    "DEFAULT_THROTTLE_CLASSES": ["audit.core.api.limits.PerAccount"],
    "DEFAULT_SCHEMA_CLASS": "audit.core.api.describing.Schema",
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 500
SPECTACULAR_SETTINGS = {
    "TITLE": "Boxperson",
    "DESCRIPTION": "Table-game compliance. Money is a string with two decimals. `boxperson token` makes a token.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["audit.core.api.describing.add_refusals"],
}

LOGGING = logs.configuration()
