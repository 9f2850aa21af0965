"""Phones with a live page open, for `benchmarks.load`. Each is one player's, and asks as the page does."""

import re
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from benchmarks.load_site import GIVE_PHONES, SLUG, Client, Row, Site, p95
from tests.support.servers import wait_until

PAGES = f"/leagues/{SLUG}/"
PHONES = [f"Phone{number}" for number in range(1000)]
OPENED_A_SECOND = 8
_LIVE = re.compile(rb'id="live".*?every (\d+)(m?)s.*?data-revision="((\d+).*?)"')


class Phone:
    def __init__(self, site: Site, name: str, path: str) -> None:
        headers = {"Cookie": f"device={name}", "Accept-Encoding": "gzip"}
        self.client, self.path = Client(site, headers=headers), path
        # When each revision came.
        self.seen: list[tuple[float, int]] = []

    def watch(self, opens_in: float, leave: threading.Event) -> None:
        pause, headers = opens_in, {}
        while not leave.wait(max(pause, self.client.retry_after)):
            if live := _LIVE.search(self.client.ask(self.path, **headers)):
                pause = int(live[1]) / (1000 if live[2] else 1)
                headers = {"HX-Request": "true", "X-Seen-Revision": live[3].decode()}
                self.seen.append((time.monotonic(), int(live[4])))

    def delay(self, at: float, revision: int) -> float:
        return next(max(when - at, 0) for when, shown in self.seen if shown >= revision)


def give_phones(site: Site) -> None:
    Client(site).api("roster/", "POST", {"names": "\n".join(PHONES)})
    site.shell(GIVE_PHONES.format(slug=SLUG, prefix="Phone"))


@contextmanager
def watching(site: Site, paths: Sequence[str]) -> Iterator[list[Phone]]:
    """They come one after another, and all are there when this begins."""
    phones = [Phone(site, name, path) for name, path in zip(PHONES, paths, strict=False)]
    leave = threading.Event()
    with ThreadPoolExecutor(len(phones)) as pool:
        watched = [pool.submit(each.watch, n / OPENED_A_SECOND, leave) for n, each in enumerate(phones)]
        try:
            wait_until(lambda: all(phone.seen for phone in phones), "the pages to open", 600)
            yield phones
        finally:
            leave.set()
        for each in watched:
            each.result()


def result_each_second(client: Client, mode: str, seconds: float) -> list[tuple[float, int]]:
    """Of the mode's open lobbies. Returns when each was acknowledged, and a revision that has it."""
    results, start, lobbies = [], time.monotonic(), list[int]()

    def open_lobbies() -> list[int]:
        return [each["id"] for each in client.api(f"lobbies/?mode={mode}&status=open&limit=20")["results"]]

    while time.monotonic() < start + seconds:
        # A busy site may not have filled its few courts again yet.
        lobbies = lobbies or wait_until(open_lobbies, "a lobby to open")
        client.api(f"lobbies/{lobbies.pop()}/result/", "POST", {"scores": [11, client.chance.randrange(10)]})
        at, live = time.monotonic(), _LIVE.search(client.ask(f"{PAGES}rounds/"))
        assert live
        results.append((at, int(live[4])))
        time.sleep(max(start + len(results) - time.monotonic(), 0))
    return results


def open_pages(site: Site, seconds: float, courts: int, each: int) -> Iterator[Row]:
    """So many players each watch the night, the front page and the table. Five play for each court."""
    client = Client(site)
    mode = client.api("modes/", "POST", {"name": f"{courts} courts for {each}", "team_size": 2})["slug"]
    night = client.api("nights/", "POST", {"arrived": PHONES[: 5 * courts], "mode": mode})["id"]
    client.api(f"nights/{night}/courts/", "PATCH", {"way": "open_play", "courts": courts})
    # A league's second mode has its games counted once more, for the table of all modes.
    result_each_second(client, mode, 1)
    client.wait_until_idle()
    paths = [f"{PAGES}{page}?mode={mode}" for page in ("night/", "", "table/") for _ in range(each)]
    with watching(site, paths) as phones:
        result_each_second(client, mode, 10)
        start, used = time.monotonic(), site.processor_seconds()
        results = result_each_second(client, mode, 2 * seconds)
        cores = (site.processor_seconds() - used) / (time.monotonic() - start)
        wait_until(lambda: all(phone.seen[-1][1] >= results[-1][1] for phone in phones), "every page", 120)
    delays = [phone.delay(*result) for phone in phones for result in results]
    figure = f"p95 {p95(delays):.1f} s, at most {max(delays):.1f} s; {cores:.2f} cores"
    yield (
        f"A result a second from {courts} courts, on {len(phones)} open pages",
        "3 s; 1 core",
        figure,
    )
    client.api(f"nights/{night}/end/", "POST")
