"""The operator's variables, a site behind a proxy, and the log."""

import logging
import re

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from evenside.hosting import environment
from evenside.hosting.addresses import network_addresses
from evenside.hosting.logs import RedactingFormatter
from league.tokens import new_token
from tests.hosting.calls import ask

HOST = "league.example.org"


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("EVENSIDE_URL", HOST, environment.site_url),
        ("EVENSIDE_URL", f"https://{HOST}/evenside", environment.site_url),
        ("EVENSIDE_URL", "https://[", environment.site_url),
        ("EVENSIDE_URL", "https://:443", environment.site_url),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/evenside", environment.database_url),
        ("DATABASE_URL", "postgres://me:hunter2/x@localhost/evenside", environment.database_url),
        ("REDIS_URL", "localhost:6379", environment.redis_url),
        ("EVENSIDE_LOG_LEVEL", "loud", environment.log_level),
        ("EVENSIDE_API_RATE", "0", lambda: environment.whole_number("EVENSIDE_API_RATE", 5, least=1)),
        ("EVENSIDE_API_RATE", "1e3", lambda: environment.whole_number("EVENSIDE_API_RATE", 5, least=1)),
    ],
)
def test_a_wrong_variable_is_named_and_not_quoted(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read()
    assert "hunter2" not in str(refusal.value)


def test_postgres_compiles_no_queries(db):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite never does.")
    with connection.cursor() as cursor:
        assert cursor.execute("SHOW jit").fetchone() == ("off",)


def test_a_wrong_variable_stops_a_command_with_one_sentence(installation):
    installation.env["REDIS_URL"] = "localhost"
    done = installation.run("serve", check=False)
    assert (done.returncode, done.stderr) == (
        1,
        "REDIS_URL must be an address such as redis://localhost:6379/0.\n",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Internal Server Error: /link/{}/",
        "/login/?next=%2Flink%2F{}%2F",
        "Bearer evs_{}",
        "https://discord.com/api/webhooks/1234/{}?wait=true",
        "redis://:{}@localhost:6379/0",
        "postgres://me:p@{}@localhost/evenside",
    ],
)
def test_the_log_hides_secrets_in_messages_and_tracebacks(text):
    secret = new_token()
    error = ValueError(text.format(secret))
    record = logging.makeLogRecord({"msg": "%s", "args": (error,), "exc_info": (ValueError, error, None)})
    line = RedactingFormatter().format(record)
    assert secret not in line
    assert line.count("***") == 2


def test_with_an_https_address_the_deployment_checks_are_clean(installation):
    installation.env["EVENSIDE_URL"] = f"https://{HOST}/"
    assert "no issues" in installation.run("check", "--deploy", "--fail-level=WARNING").stdout


def try_to_log_in(url, headers):
    """With no password, which counts as an attempt and costs no hashing."""
    token = "a" * 32
    headers = headers | {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    return ask(f"{url}/login/", "POST", f"csrfmiddlewaretoken={token}", headers).status


@pytest.mark.parametrize("processes", [1, 2], ids=["waitress", "gunicorn"])
def test_behind_a_proxy_with_https(installation, processes):
    installation.env["EVENSIDE_URL"] = f"https://{HOST}"
    server, url = installation.serve("--processes", processes), installation.url
    link = re.search(rf"https://{HOST}(/link/.+/)", server.log.read_text())[1]

    def from_proxy(client):
        return {
            "Host": HOST,
            "X-Forwarded-Proto": "https",
            "X-Forwarded-For": client,
            "Origin": f"https://{HOST}",
        }

    assert ask(f"{url}/", headers={"Host": HOST}).headers["Location"] == f"https://{HOST}/"
    assert ask(f"{url}/readyz").status == 200
    page = ask(f"{url}/login/", headers=from_proxy("127.0.0.2"))
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age" in page.headers["Strict-Transport-Security"]

    # The proxy adds the last address. What a client claims before it must not start a new count.
    statuses = [try_to_log_in(url, from_proxy(f"127.0.1.{n}, 127.0.0.2")) for n in range(31)]
    assert statuses == [200] * 30 + [429]
    assert try_to_log_in(url, from_proxy("127.0.0.3")) == 200

    assert ask(url + link, "POST", headers=from_proxy("127.0.0.3")).status == 403
    assert "/link/***/" in server.log.read_text()
    server.terminate()
    assert server.wait(30) == 0


def test_a_command_loads_no_numpy_and_a_server_none_of_the_parts_of_scipy(installation):
    """Each costs every process tens of megabytes."""
    script = (
        "import sys; print('numpy' in sys.modules); import evenside.urls;"
        "print({'scipy.sparse', 'scipy.special', 'scipy.stats', 'scipy.optimize'} & sys.modules.keys())"
    )
    assert installation.run("shell", "--no-imports", "-c", script).stdout.split() == ["False", "set()"]


def test_phones_are_given_addresses_that_they_can_reach(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "192.168.1.20"]
    monkeypatch.setattr(
        ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", [ifaddr.IP(ip, 8, "")]) for ip in ips]
    )
    assert network_addresses() == ["192.168.1.20", "172.17.0.1"]
