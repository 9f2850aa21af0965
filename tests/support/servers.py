"""Real servers on loopback, started and stopped by the tests."""

import fcntl
import hashlib
import inspect
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

MANAGE = Path(__file__).parents[2] / "manage.py"
KEPT = MANAGE.parent / ".pytest_cache" / "migrated"


def need_program(*names):
    """Its path. Without it the test is skipped, except in CI, where a skip would hide a gap."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed.")
    return path


def sign_own_certificate(folder, host):
    """As the files `cert` and `key`."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert"
    names = f"-subj /CN={host} -addext subjectAltName=DNS:{host}"
    command = [need_program("openssl"), *request.split(), *names.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=60, *, longest_pause=0.5):
    """It asks ever less often, since the asking takes the processor from the work that it waits for."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, f"Gave up waiting for {what}."
        time.sleep(min(0.05 + waited / 4, longest_pause))
    return value


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def stop(process):
    """With its children. It must have been started in a session of its own."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [
            need_program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]
        self.process = subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.DEVNULL, start_new_session=True
        )
        wait_until(lambda: is_listening(self.port), "Redis")


@pytest.fixture
def redis_server(tmp_path):
    server = Redis(tmp_path)
    server.start()
    yield server
    stop(server.process)


class Postgres:
    """A cluster of its own. It asks for a password, as a real one would."""

    PASSWORD = "s3cret-for-tests"

    def __init__(self):
        # Debian keeps the server's programs off the PATH.
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
        self.programs = Path(need_program("initdb", *debian)).resolve().parent
        # The server refuses to run as root, and pytest's folders are closed to other users.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="evenside-postgres-")), free_port()
        (self.folder / "password").write_text(self.PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
            shutil.chown(self.folder / "password", self.user)
        self._run(
            "initdb", "-U", "evenside", "-A", "md5", "--pwfile=password", "-E", "UTF8", "--locale=C", "-N"
        )

    def _run(self, program, *args):
        command = [self.programs / program, "--pgdata=data", *args]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self, durable=False):
        """Only a power cut, which no test makes, needs `durable`."""
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={durable}"
        self._run("pg_ctl", "start", "--log=log", "-o", options)

    def crash(self):
        """With no checkpoint, so that the next start has to recover from the log."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, database="postgres"):
        return f"postgres://evenside:{self.PASSWORD}@127.0.0.1:{self.port}/{database}"

    def connect(self, database="postgres"):
        import psycopg

        return psycopg.connect(self.url(database), autocommit=True)

    def new_database(self, name):
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@pytest.fixture(scope="session")
def postgres_server():
    server = Postgres()
    server.start()
    yield server
    with suppress(subprocess.CalledProcessError):
        server.crash()
    shutil.rmtree(server.folder)


class Installation:
    """Evenside as an operator runs it: its commands as processes, with a data folder of their own."""

    def __init__(self, folder):
        self.folder = folder
        # The last would have every process compile the source again.
        ours = ("DJANGO_", "EVENSIDE_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env["EVENSIDE_HOME"] = str(folder / "home")
        self.database = folder / "home" / "evenside.sqlite3"
        self.processes = []
        self.program, self.patience = MANAGE, 300

    def run(self, *args, check=True):
        command = [sys.executable, self.program, *map(str, args)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=self.patience)
        assert not check or done.returncode == 0, done.stderr
        return done

    def start(self, *args):
        """Its output is in the file at `process.log`."""
        return self._start(args[0], self.program, *args)

    def start_module(self, name, *args):
        """Another program, such as gunicorn, with the same environment."""
        return self._start(name, "-m", name, *args)

    def _start(self, name, *args):
        log = self.folder / f"{name}-{len(self.processes)}.log"
        with log.open("w") as file:
            command = [sys.executable, *map(str, args)]
            process = subprocess.Popen(
                command, env=self.env, cwd=MANAGE.parent, stdout=file, stderr=file, start_new_session=True
            )
        process.log = log
        self.processes.append(process)
        return process

    def serve(self, *args, port=None):
        port = port or free_port()
        self.url = f"http://127.0.0.1:{port}"
        process = self.start("serve", "--port", port, *args)
        wait_until(
            lambda: "Evenside is at" in process.log.read_text() or process.poll() is not None, "serve", 180
        )
        assert process.poll() is None, process.log.read_text()
        return process

    def close(self):
        for process in self.processes:
            stop(process)


@pytest.fixture
def bare_installation(tmp_path):
    """With no database yet."""
    with closing(Installation(tmp_path)) as installed:
        yield installed


@pytest.fixture
def installation(bare_installation, migrated_database):
    """With an empty database. Migrating one takes seconds, so it is a copy."""
    bare_installation.database.parent.mkdir()
    shutil.copy(migrated_database, bare_installation.database)
    return bare_installation


def copy_once(path, make):
    """Unless it is there, copy to `path` the database of the installation that `make` returns.

    Whichever worker first needs it makes it, and the others wait.
    """
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            draft = path.with_suffix(".draft")
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(make().database)) as database:
                database.execute("VACUUM INTO ?", [str(draft)])
            draft.rename(path)
    return path


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """Kept from run to run, until a migration changes."""
    from django.db.migrations.loader import MigrationLoader

    def migrate():
        source = Installation(tmp_path_factory.mktemp("migrated"))
        source.run("migrate", "--skip-checks")
        return source

    folders = {
        Path(inspect.getfile(type(each))).parent for each in MigrationLoader(None).disk_migrations.values()
    }
    files = sorted(path for folder in folders for path in folder.glob("*.py"))
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in files)).hexdigest()
    KEPT.mkdir(parents=True, exist_ok=True)
    return copy_once(KEPT / f"{digest}.sqlite3", migrate)
