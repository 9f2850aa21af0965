"""The product's own settings, in a scratch folder and with no broker."""

import atexit
import os
import shutil
import tempfile

from evenside.cli import prepare_environment

prepare_environment()
os.environ["EVENSIDE_HOME"] = tempfile.mkdtemp(prefix="evenside-tests-")
atexit.register(shutil.rmtree, os.environ["EVENSIDE_HOME"], ignore_errors=True)
# Playwright keeps an event loop in the thread that the tests run in.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
# Never the operator's own database: only one that is named for the tests.
os.environ["DATABASE_URL"] = os.environ.get("EVENSIDE_TEST_DATABASE_URL", "")
for name in ("REDIS_URL", "EVENSIDE_URL", "EVENSIDE_WEBHOOK_HOSTS"):
    os.environ.pop(name, None)
# With no address, neither a test nor a process that it starts can reach Discord: it must name a stand-in.
for name in ("API_URL", "PUBLIC_KEY", "APPLICATION_ID", "BOT_TOKEN", "CLIENT_SECRET"):
    os.environ[f"DISCORD_{name}"] = ""

from evenside.settings import *  # noqa: E402, F403
from evenside.settings import DATABASE_URL, DATABASES, HOME  # noqa: E402

if not DATABASE_URL:
    # A file, since threads cannot share an in-memory database the way they share a real one.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
# A connection left open by a thread would keep the test database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0
# Otherwise every test client begins by listing all the static files.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
