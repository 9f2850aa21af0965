"""Asking routes and measuring what each costs, for `benchmarks.limits`."""

import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from django.db import connection, connections
from django.db.models import F
from django.test import Client
from django.urls import resolve

from evenside.api import uploads
from evenside.api.examples import BODIES
from evenside.api.schema_view import schema
from evenside.hosting.database import prepare_database
from league.actors import Actor
from league.models import Job, League, Role, User
from league.services.keys import create_api_key
from league.services.leagues import create_league
from league.work.chores import all_chores, due_work
from league.work.dispatch import use_dispatcher
from tests.evenside.access import table
from tests.evenside.access.world import routes

# By the part of a path that comes before an id, the largest things of that kind.
Ids = Mapping[str, Sequence[int]]


@dataclass
class Cost:
    name: str
    is_request: bool
    lock: float = 0
    queries: int = 0
    seconds: float = 0

    @property
    def in_request(self) -> float:
        return self.seconds * self.is_request


class Walker:
    def __init__(self, home: Path) -> None:
        prepare_database()
        # Background work is done after each request, and none waits for it.
        use_dispatcher(lambda *errand: None)
        uploads.WAIT_SECONDS = 0
        self.home, self.costs, self._keys = home, dict[str, Cost](), count()
        self.owner = User.objects.create_superuser("owner")
        self.league = create_league(Actor.of(self.owner), "Large")
        self.slug = "large"
        self.key, self.secret = create_api_key(
            self.league, Actor.of(self.owner, Role.OWNER), "Bot", can_write=True
        )
        self.client = Client()
        self.client.force_login(self.owner)
        self.replays = True

    def in_league(self, slug: str, secret: str) -> Any:
        return patch.multiple(self, slug=slug, secret=secret)

    def api(self, path: str, data: Any = None, method: str = "post") -> Any:
        return self.ask(method, f"/api/v1/leagues/{self.slug}/{path}", data, must_accept=True).json()

    def ask(self, method: str, path: str, data: Any = None, *, must_accept: bool = False) -> Any:
        headers = {"Authorization": f"Bearer {self.secret}", "Idempotency-Key": str(next(self._keys))}
        options: dict[str, Any] = {"headers": headers}
        if path.startswith("/api/") and method != "get" and "file" not in (data or ()):
            options["content_type"] = "application/json"
        with self._measuring(
            f"{method.upper()} {resolve(path.partition('?')[0]).view_name}", is_request=True
        ):
            response = getattr(self.client, method)(path, data or {}, **options)
        if must_accept and response.status_code >= 400:
            raise SystemExit(f"{method} {path} was refused at its limit: {response.text[:500]}")
        self._settle()
        return response

    def walk(self, ids: Ids) -> None:
        database, kept = Path(connection.settings_dict["NAME"]), self.home / "filled"
        connection.close()
        shutil.copy(database, kept)
        # Filling the league has measured one, and they take most of a minute each.
        self.replays = False
        for number, (method, path, data) in enumerate(self._requests(ids), 1):
            connection.ensure_connection()
            before = connection.connection.total_changes
            self.ask(method, path, data)
            if method != "get" and connection.connection.total_changes > before + 1:
                connection.close()
                shutil.copy(kept, database)
                # What is remembered by revision must not pass for this state.
                League.objects.update(revision=F("revision") + number * 10**6)

    def _requests(self, ids: Ids) -> Iterator[tuple[str, str, Any]]:
        pages = {name for names in table.PAGES.values() for name in names.split()}
        of_the_api = {f"api:{name}" for names in table.API.values() for name in names.split()}
        examples = {
            (re.sub(r"\{\w+\}", "", path), method): BODIES.get(operation["operationId"])
            for path, operations in schema()["paths"].items()
            for method, operation in operations.items()
        }
        for route in routes():
            # An export's request only waits for its job, which filling the league has measured.
            is_export = re.search("export[-_]", route.name)
            if not is_export and (route.name in pages or route.name in of_the_api):
                for pk in ids[route.subject] if route.subject else [None]:
                    path = route.url("large", {route.subject: pk})
                    general = re.sub(r"(?<=/)(large|joint|\d+)(?=/)", "", path)
                    for method in route.methods:
                        data = {"name": "Large"} if route.name == "delete_league" else None
                        yield method, path, examples.get((general, method), data)

    def _settle(self) -> None:
        for _ in range(20):
            work = [(all_chores()[name], pk) for name, pk in due_work()]
            work = [(chore, pk) for chore, pk in work if self._is_wanted(chore, pk)]
            if not work:
                return
            for chore, pk in work:
                kind = Job.objects.filter(pk=pk).values_list("kind", flat=True).first()
                with self._measuring(f"job {kind}" if chore.name == "league.run_job" else chore.name):
                    chore.run(pk)

    def _is_wanted(self, chore: Any, pk: int) -> bool:
        lane = chore.lane_for(pk)
        is_long = lane == "slow" and chore.name in ("ratings.catch_up", "league.run_job")
        return lane != "sending" and (self.replays or not is_long)

    @contextmanager
    def _measuring(self, name: str, *, is_request: bool = False) -> Iterator[None]:
        locks, queries, start = [0.0], count(), time.perf_counter()
        opened: list[float] = []

        def watch(execute: Any, sql: str, *rest: Any) -> Any:
            next(queries)
            began = time.perf_counter()
            result = execute(sql, *rest)
            if sql == "BEGIN IMMEDIATE":
                opened.append(began)
            elif not opened and sql.startswith(("INSERT", "UPDATE", "DELETE")):
                locks.append(time.perf_counter() - began)
            return result

        def timed(end: Callable[[], None]) -> Callable[[], None]:
            def end_and_note() -> None:
                end()
                if opened:
                    locks.append(time.perf_counter() - opened.pop())

            return end_and_note

        with (
            connection.execute_wrapper(watch),
            patch.object(connections["default"], "commit", timed(connection.commit)),
            patch.object(connections["default"], "rollback", timed(connection.rollback)),
        ):
            yield
        cost = self.costs.setdefault(name, Cost(name, is_request))
        seconds = time.perf_counter() - start
        cost.lock, cost.seconds = max(cost.lock, *locks), max(cost.seconds, seconds)
        cost.queries = max(cost.queries, next(queries))
        if seconds > 1:
            print(f"{seconds:6.1f} s  {name}", file=sys.stderr)
