"""What one league's heaviest requests do to another league's results, for `benchmarks.load`."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from benchmarks.load_crowd import PAGES, PHONES, result_each_second, watching
from benchmarks.load_site import API, Client, Row, Site, milliseconds, p95
from tests.support.servers import wait_until

PAUSE_SECONDS = 0.1
# The simulations would go on for minutes.
DROP_JOBS = "from league.models import Job; Job.objects.all().delete()"


class Bystander:
    """A small league that records a game ten times a second."""

    def __init__(self, site: Site, seconds: float) -> None:
        self.client, self.seconds = site.new_league("other"), seconds
        for _ in range(10):
            self.client.report()

    def p95_during(self, action: Callable[[], object]) -> float:
        """The action is repeated for as long as a load lasts, and the last one is waited for."""
        end, times = time.monotonic() + self.seconds, []

        def repeat() -> None:
            while time.monotonic() < end:
                action()

        with ThreadPoolExecutor(1) as pool:
            acting = pool.submit(repeat)
            while not (acting.done() and times):
                times.append(milliseconds(self.client.report))
                time.sleep(PAUSE_SECONDS)
            acting.result()
        return p95(times)

    def row(self, during: str, busy: float) -> Row:
        """The idle site is measured anew each time, since the machine's speed drifts."""
        self.client.wait_until_idle()
        return compared(during, busy, self.p95_now())

    def p95_now(self) -> float:
        return self.p95_during(lambda: time.sleep(PAUSE_SECONDS))


def compared(during: str, busy: float, idle: float) -> Row:
    figure = f"{busy / idle:.1f} times ({busy:.0f} ms, idle {idle:.0f})"
    return f"Another league's result during {during}, p95", "10 times", figure


def stalls(site: Site, other: Bystander, archive: Path) -> Iterator[Row]:
    read_key = Client(site).api("keys/", "POST", {"name": "Reader", "can_write": False})["secret"]

    def reader() -> Client:
        return Client(site, headers={"Authorization": f"Bearer {read_key}"})

    def export() -> None:
        Client(site).report()
        # A workbook holds no more than 15,000 such games.
        path = f"{API}exports/games/?file_format={'xlsx' if site.games <= 14_000 else 'csv'}"
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: reader().ask(path), range(8)))

    yield other.row("eight exports", other.p95_during(export))

    spare, lists = site.new_league("spare"), count()

    def paste() -> None:
        number = next(lists)
        spare.api("roster/", "POST", {"names": "\n".join(f"Name{number}x{n}" for n in range(2000))})

    yield other.row("rosters of 2,000", other.p95_during(paste))

    text = "winner,loser\n" + "".join(f"Player {n % 97},Player {100 + n % 89}\n" for n in range(9000))
    yield other.row("uploads' previews", other.p95_during(lambda: _upload(spare, text.encode())))

    empty = site.new_league("restored")
    path = f"uploads/{_upload(empty, archive.read_bytes())['id']}/"

    def restore() -> None:
        empty.api(f"{path}confirm/", "POST")
        wait_until(lambda: empty.api(path)["status"] == "imported", "the archive", 900)

    yield other.row("a restore of 10,000 games", other.p95_during(restore))
    yield from _round(site, other)
    yield from _simulations(other, reader())
    site.shell(DROP_JOBS)
    site.start(broker=site.hosted)


def _upload(client: Client, data: bytes) -> dict[str, str]:
    form = (
        b'--part\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n%b\r\n--part--\r\n'
        % data
    )
    upload = client.api("uploads/", "POST", form, **{"Content-Type": "multipart/form-data; boundary=part"})
    wait_until(lambda: client.api(f"uploads/{upload['id']}/")["status"] != "reading", "the preview", 900)
    return upload


def _draw(client: Client, **order: object) -> int:
    job = f"rounds/jobs/{client.api('rounds/', 'POST', order)['id']}/"
    return wait_until(lambda: client.api(job)["round"], "the round", 900, longest_pause=0.1)


def _round(site: Site, other: Bystander) -> Iterator[Row]:
    client = Client(site)
    mode = client.api("modes/", "POST", {"name": "Hall"})["slug"]
    round = _draw(client, players=PHONES, team_size=5, mode=mode)
    client.api(f"rounds/{round}/publish/", "POST", {})
    with watching(site, [f"{PAGES}rounds/{round}/"] * 100):
        busy = other.p95_during(lambda: result_each_second(client, mode, other.seconds))
    yield other.row("100 watching a round of 100 lobbies", busy)


def _simulations(other: Bystander, reader: Client) -> Iterator[Row]:
    idle = other.p95_now()
    for seed in (1, 2):
        reader.ask(f"{API}simulation/?games=5000&players=1000&stats=true&seed={seed}")
    yield compared("two large simulations", other.p95_now(), idle)
    drawn = milliseconds(lambda: _draw(other.client, players=other.client.site.names[:20], team_size=5))
    yield "Its round meanwhile", "", f"{drawn / 1000:.1f} s"
