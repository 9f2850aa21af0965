"""`rediss://` against a real Redis whose certificate is for `localhost`, signed by itself."""

import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from redis import ConnectionError as RedisConnectionError

from evenside.hosting import environment
from tests.support.servers import (
    free_port,
    is_listening,
    need_program,
    sign_own_certificate,
    stop,
    wait_until,
)


@pytest.fixture(scope="module")
def tls_redis(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    sign_own_certificate(folder, "localhost")
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-cert-file cert --tls-key-file key"
    command = [need_program("redis-server"), *options.split(), "--tls-auth-clients", "no", "--save", ""]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, start_new_session=True)
    wait_until(lambda: is_listening(port), "Redis")
    yield {"port": port, "cert": folder / "cert"}
    stop(server)


def ping(monkeypatch, address):
    monkeypatch.setenv("REDIS_URL", address)
    with Connection(environment.redis_url()) as broker:
        return broker.channel().client.ping()


@pytest.mark.parametrize("query", ["ssl_ca_certs={cert}", "ssl_cert_reqs=none"])
def test_a_private_authority_can_be_named_or_checking_be_declined(monkeypatch, tls_redis, query):
    assert ping(monkeypatch, f"rediss://localhost:{{port}}/0?{query}".format(**tls_redis))


@pytest.mark.parametrize(
    ("address", "why"),
    [
        ("rediss://localhost:{port}/0", "self.signed"),
        ("rediss://127.0.0.1:{port}/0?ssl_ca_certs={cert}", "mismatch"),
    ],
)
def test_a_strange_certificate_or_another_hosts_is_refused(monkeypatch, tls_redis, address, why):
    with pytest.raises(RedisConnectionError, match=why):
        ping(monkeypatch, address.format(**tls_redis))


def test_a_misspelt_option_is_named(monkeypatch):
    with pytest.raises(ImproperlyConfigured, match="ssl_cert_reqs"):
        ping(monkeypatch, "rediss://localhost/0?ssl_cert_reqs=yes")


def test_doctor_says_that_the_certificate_is_the_trouble(installation, tls_redis):
    installation.env["REDIS_URL"] = "rediss://localhost:{port}/0".format(**tls_redis)
    found = installation.run("doctor", check=False).stdout
    assert "certificate verify failed" in found
    assert "ssl_ca_certs" in found
