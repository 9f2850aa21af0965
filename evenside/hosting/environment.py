"""Reading the operator's variables. A wrong one stops the start with a sentence that names it."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def whole_number(name: str, default: int, *, least: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not (text.isdecimal() and int(text) >= least):
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more.")
    return int(text)


def log_level() -> str:
    levels = ("DEBUG", "INFO", "WARNING", "ERROR")
    level = os.environ.get("EVENSIDE_LOG_LEVEL", "").strip().upper() or "WARNING"
    if level not in levels:
        raise ImproperlyConfigured(f"EVENSIDE_LOG_LEVEL must be one of {', '.join(levels)}.")
    return level


def site_url() -> str:
    example = "https://league.example.org"
    url = _address("EVENSIDE_URL", ("http", "https"), example).rstrip("/").lower()
    if url and not (urlsplit(url).hostname and url.endswith(f"://{urlsplit(url).netloc}")):
        raise ImproperlyConfigured(f"EVENSIDE_URL must be a host with no path, such as {example}.")
    return url


def redis_url() -> str:
    url = _address("REDIS_URL", ("redis", "rediss", "redis+socket"), "redis://localhost:6379/0")
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    # Celery checks no certificate unless told to. It is told here, since options in the address replace
    # all of those in its settings.
    given = dict(parse_qsl(parts.query))
    checks = given.setdefault("ssl_cert_reqs", "required")
    if checks not in ("required", "CERT_REQUIRED", "optional", "CERT_OPTIONAL", "none", "CERT_NONE"):
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be required, optional or none.")
    given.setdefault("ssl_check_hostname", "false" if checks in ("none", "CERT_NONE") else "true")
    return parts._replace(query=urlencode(given)).geturl()


def database_url() -> str:
    schemes = ("postgres", "postgresql", "psql", "pgsql", "sqlite")
    return _address("DATABASE_URL", schemes, "postgres://user:password@localhost/evenside")


def database(url: str, home: Path) -> dict[str, Any]:
    """Django's settings for the database at this address, or else for the data folder's own."""
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": home / "evenside.sqlite3"}
    )
    if config["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, a transaction that reads and then writes fails at once instead of waiting.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # Every thread has caches of its own, and the system keeps the file's pages for them all.
            "cached_statements": 32,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-768",
        }
    elif find_spec("psycopg"):
        # Left to itself, a connection to a host that has gone away hangs for minutes.
        options = {"connect_timeout": 5}
    else:
        raise ImproperlyConfigured("PostgreSQL needs psycopg. Install Evenside with its `hosting` extra.")
    options |= config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _address(name: str, schemes: tuple[str, ...], example: str) -> str:
    url = os.environ.get(name, "").strip()
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        is_valid = False
    if url and not is_valid:
        # Not quoted, since it may hold a password.
        raise ImproperlyConfigured(f"{name} must be an address such as {example}.")
    return url
