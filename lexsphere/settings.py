"""Every setting that an operator may change comes from the environment; docs/operating.md lists them."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import environ

from lexsphere.home import home, stored_secret_key

env = environ.Env()

HOME = home()
SECRET_KEY = env.str("LEXSPHERE_SECRET_KEY", "") or stored_secret_key()
DEBUG = False

# The address that invitations and citations carry. The launcher fills it in when the operator has not.
PUBLIC_URL = (env.str("LEXSPHERE_PUBLIC_URL", "") or "http://127.0.0.1:8000").rstrip("/")
CATALOGUE_FOLDER = env.str("LEXSPHERE_CATALOGUE", "")
BACKUPS_KEPT = env.int("LEXSPHERE_BACKUPS_KEPT", 14)
MAX_UPLOAD_BYTES = 256 * 2**20
MAX_WRITES_A_MINUTE = 600

ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
CSRF_FAILURE_VIEW = "curation.core.errors.expired_form"
if PUBLIC_URL.startswith("https://"):
    # The server itself speaks plain HTTP, so an https address means that one proxy stands in front of it.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/$", r"^ready/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "curation.core",
    "curation.accounts",
    "curation.pairs",
    "curation.jobs",
    "curation.dictionary",
    "curation.imports",
    "curation.wordlists",
    "curation.starters",
    "curation.rules",
    "curation.texts",
    "curation.training",
    "curation.experiments",
    "curation.review",
    "curation.speaking",
    "curation.moderation",
    "curation.lookup",
    "curation.reports",
    "curation.exports",
    "curation.translating",
    "curation.rating",
    "curation.aligning",
    "curation.classifying",
    "curation.grammar",
    "curation.operations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "rest_framework",
    "knox",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "django_cleanup.apps.CleanupConfig",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "curation.core.middleware.CompressText",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "curation.speaking.middleware.MarkAccount",
    "curation.core.middleware.RequestLimits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "curation.core.middleware.ShowInputErrors",
]

ROOT_URLCONF = "lexsphere.urls"
WSGI_APPLICATION = "lexsphere.wsgi.application"
FORM_RENDERER = "curation.core.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "curation.pairs.navigation.pair_context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "curation.core.templatetags.display",
            ],
        },
    }
]

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "lexsphere.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # FULL: an answer that was acknowledged must outlive a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-32000",
        # A deferred transaction that later writes fails at once when busy; an immediate one waits its turn.
        "transaction_mode": "IMMEDIATE",
        # Longer than the largest import or undo holds the lock, so that an answer waits and does not fail.
        "timeout": 900,
    }
else:
    DATABASES["default"]["OPTIONS"] = {
        # Compiling a query with correlated subqueries takes PostgreSQL a second, and saves less.
        "options": "-c jit=off",
        # Only for the statements of curation.core.prepared.
        "prepare_threshold": 2,
        **DATABASES["default"].get("OPTIONS", {}),
    }

# Neither cache is Redis: signing in and answering must go on while the broker is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "process": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}},
}

MEDIA_ROOT = HOME / "files"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "backups": {"BACKEND": "django.core.files.storage.FileSystemStorage", "OPTIONS": {"location": HOME / "backups"}},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if bucket := env.str("LEXSPHERE_S3_BUCKET", ""):
    for alias, folder in [("default", "files"), ("backups", "backups")]:
        STORAGES[alias] = {
            "BACKEND": "storages.backends.s3.S3Storage",
            "OPTIONS": {"bucket_name": bucket, "location": folder, "file_overwrite": False},
        }

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

# Work in the background

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{HOME / 'broker.sqlite3'}"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = (
    {"socket_connect_timeout": 1, "socket_timeout": 5} if REDIS_URL else {}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "interactive"
CELERY_TASK_IGNORE_RESULT = True
# A message is only a nudge, and the job's row is the truth. One that Redis repeats after its visibility timeout
# finds the job taken; curation.jobs sends again what was lost, and restarts what was cut off.
CELERY_TASK_ACKS_LATE = False
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# People

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 180 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 3 * 24 * 3600
ACCOUNT_ADAPTER = "curation.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "curation.accounts.forms.LoginForm"}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_USER_MODEL_EMAIL_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_USERNAME_VALIDATORS = "curation.accounts.adapter.NAME_VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
# A whole workshop often shares one address, so the limit by address is looser than the one by account.
ACCOUNT_RATE_LIMITS = {"login": "120/m/ip", "login_failed": "60/m/ip,5/5m/key"}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "media-src": ["'self'", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("id", "Bahasa Indonesia")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
TIME_ZONE = env.str("LEXSPHERE_TIME_ZONE", "") or "UTC"

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "knox.auth.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAdminUser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "curation.core.pagination.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "curation.core.api.exception_handler",
    # Exports take a `format` parameter of their own.
    "URL_FORMAT_OVERRIDE": None,
}
REST_KNOX = {"TOKEN_TTL": timedelta(days=365)}
SPECTACULAR_SETTINGS = {
    "TITLE": "LexSphere API",
    "DESCRIPTION": "Make a token on your account page and send it as `Authorization: Token ...`.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": r"/api/v1(/pairs/\{slug\}(?=/.))?",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {"EngineEnum": "inference.lexicon.engines.ENGINE_NAMES"},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {
        "deepLinking": True,
        "validatorUrl": None,
        "docExpansion": "none",
        "defaultModelsExpandDepth": -1,
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {
            "()": "pythonjsonlogger.json.JsonFormatter",
            "fmt": "%(levelname)s %(name)s %(process)d %(message)s",
            "timestamp": True,
        },
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": env.str("LEXSPHERE_LOG_FORMAT", "text")}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Refused requests are routine, and their addresses can hold invitation and reset keys.
    "loggers": {"django.request": {"level": "ERROR"}, "curation": {"level": env.str("LEXSPHERE_LOG_LEVEL", "WARNING")}},
}
