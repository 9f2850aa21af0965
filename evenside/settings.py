"""Settings come from the environment; docs/hosting.md lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ

from evenside import __version__
from evenside.hosting import environment
from evenside.hosting.home import data_folder, stored_secret

# Lets annotations such as ModelAdmin[Game] run.
django_stubs_ext.monkeypatch()

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
HOME = data_folder()

DEBUG = env.bool("EVENSIDE_DEBUG", default=False)
SECRET_KEY = env.str("EVENSIDE_SECRET", default="") or stored_secret(HOME)

SITE_URL = environment.site_url()
# Until the site is named it answers to any address, so that phones on the same network reach it.
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "127.0.0.1", "localhost"] if SITE_URL else ["*"]
USES_HTTPS = SITE_URL.startswith("https://")
# Each proxy adds the address that it saw to X-Forwarded-For. Anything before theirs is the client's own word.
PROXIES = ALLAUTH_TRUSTED_PROXY_COUNT = environment.whole_number("EVENSIDE_PROXIES", int(USES_HTTPS), least=0)
if USES_HTTPS:
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)$"]
    SECURE_HSTS_SECONDS = 30 * 86_400
    # These two ask to force HTTPS on every subdomain, and for good. The domain is not ours to decide for.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "evenside",
    "matchmaking",
    "ratings",
    "league",
    "league.apps.LeagueAdminConfig",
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
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "evenside.hosting.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    # Above WhiteNoise, which does not know its own ETag once compression has made it a weak one.
    "django.middleware.http.ConditionalGetMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "evenside.hosting.right_of_way.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "evenside.urls"
WSGI_APPLICATION = "evenside.wsgi.application"

# A wheel carries the templates inside the package; a checkout has them beside it.
TEMPLATE_FOLDER = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "evenside.web.own_parts",
                "evenside.web.tags.cups",
                "evenside.web.tags.pages",
                "evenside.web.tags.ratings",
                "evenside.web.tags.tables",
                "evenside.web.tags.navigation",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "evenside.web.forms.FormRenderer"
STATIC_URL = "/static/"
# Served from where they are installed, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

DATABASE_URL = environment.database_url()
DATABASES = {"default": environment.database(DATABASE_URL, HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    # Login attempts are counted in the database, which every process shares and which outlives Redis.
    "default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "evenside_cache"},
    # It has a counter for each key, device and address that has been busy lately.
    "process": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    "own_parts": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "own_parts",
        "OPTIONS": {"MAX_ENTRIES": 3000},
    },
    "answers": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "answers",
        "OPTIONS": {"MAX_ENTRIES": 50},
    },
}

AUTH_USER_MODEL = "league.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "evenside.web.accounts.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
SESSION_COOKIE_AGE = 90 * 86_400

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Charts and the odds bars size themselves with style attributes.
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:", "blob:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
# The largest game, with stats for everyone, is one form.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

TIME_ZONE = "UTC"
USE_I18N = False
LANGUAGE_CODE = "en"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["evenside.api.access.KeyAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["evenside.api.access.KeyPermission"],
    "DEFAULT_THROTTLE_CLASSES": ["evenside.api.access.KeyThrottle"],
    "DEFAULT_PARSER_CLASSES": ["evenside.api.parsing.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "evenside.api.pagination.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "evenside.api.schema.LeagueSchema",
    "EXCEPTION_HANDLER": "evenside.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
}
API_REQUESTS_A_MINUTE = environment.whole_number("EVENSIDE_API_RATE", 3000, least=1)
SPECTACULAR_SETTINGS = {
    "TITLE": "Evenside",
    "DESCRIPTION": "Games, ratings and fair teams for one league. Send `Authorization: Bearer KEY`.",
    "VERSION": __version__,
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SCHEMA_PATH_PREFIX": r"/api/v1/leagues/\{slug\}",
    "COMPONENT_SPLIT_REQUEST": True,
}

DISCORD_PUBLIC_KEY = env.str("DISCORD_PUBLIC_KEY", default="")
DISCORD_APPLICATION_ID = env.str("DISCORD_APPLICATION_ID", default="")
DISCORD_BOT_TOKEN = env.str("DISCORD_BOT_TOKEN", default="")
DISCORD_CLIENT_SECRET = env.str("DISCORD_CLIENT_SECRET", default="")
DISCORD_API_URL = env.str("DISCORD_API_URL", default="https://discord.com/api/v10").rstrip("/")
# Those that organizers' webhooks may reach although they are on a private network.
WEBHOOK_HOSTS = [host.strip("[] ").lower() for host in env.list("EVENSIDE_WEBHOOK_HOSTS", default=[])]

REDIS_URL = environment.redis_url()
# Named here because the apps that publish messages sit below the package that configures Celery.
BROKER_APP = "evenside.celery:app"
# How long work waits after its worker has died. Too short, and a slow worker is taken for a dead one.
LEASE_SECONDS = environment.whole_number("EVENSIDE_LEASE_SECONDS", 15, least=1)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "evenside.hosting.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": environment.log_level()},
    "loggers": {
        # Without the handlers of its own that Django gives it, which redact nothing.
        "django": {"level": "INFO"},
        # A refused request is routine.
        "django.request": {"level": "ERROR"},
        # It names whole addresses, and a webhook's is a secret.
        "urllib3": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
