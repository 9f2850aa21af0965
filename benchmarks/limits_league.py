"""Filling one league to every stated limit through its routes, for `benchmarks.limits`."""

import io
import random
from datetime import timedelta
from typing import Any

from django.utils import timezone

from benchmarks.limits_walk import Ids, Walker
from evenside.transfer import downloads
from evenside.transfer.archive.writing import archive_of
from league.actors import Actor
from league.models import Player, Role
from league.results import MAX_PLAYERS, MAX_STATS, MAX_TEAMS
from league.services.keys import create_api_key
from league.services.leagues import create_league
from league.services.roster import MAX_ROSTER
from league.work.jobs import request_job
from matchmaking.algorithms.cups.draws import MAX_ENTRANTS, MAX_IN_ROUND_ROBIN
from matchmaking.algorithms.request import MAX_TEAMS as MAX_TEAMS_MADE
from matchmaking.algorithms.rotation import request as rotation
from matchmaking.models import Lobby
from matchmaking.models.nights import MOST_HERE
from matchmaking.rounds.ordering import MAX_POOL
from ratings.services.opinions import MAX_PLACED

PAGES = "/leagues/large/"
# Those whom the API's examples name. They play the history.
REGULARS = ["Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hana", *(f"Regular{n}" for n in range(192))]


def fill(walker: Walker, games: int) -> Ids:
    ids: dict[str, list[int]] = {}
    names = _players(walker)
    _history(walker, ids, games)
    _games_and_lobbies(walker, ids, names)
    _nights(walker, ids, names)
    _round(walker, ids, names)
    _cups(walker, ids, names)
    _queue(walker, ids, names)
    _transfers(walker)
    league = walker.league
    ids |= {
        "players": [league.players.get(name="Bo").pk],
        "modes": [league.modes.get(is_default=True).pk],
        "members": [league.memberships.get().pk],
        "keys": [walker.key.pk],
        "reports": ids["lobbies"],
        "import": ids["imports"],
    }
    # These have no size.
    return {name: [1] for name in ("webhooks", "tablets", "invitations", "claims")} | ids


def _mode(walker: Walker, name: str, **fields: Any) -> str:
    """A mode has one night at a time."""
    return walker.api("modes/", {"name": name, **fields})["slug"]


def _upload(walker: Walker, text: str | bytes, **fields: Any) -> None:
    file = io.BytesIO(text.encode() if isinstance(text, str) else text)
    path = f"uploads/{walker.api('uploads/', {'file': file, **fields})['id']}/"
    assert (read := walker.api(path, method="get"))["status"] == "ready", read["preview"]["questions"]
    walker.api(f"{path}confirm/")
    assert (done := walker.api(path, method="get"))["status"] == "imported", done


def _players(walker: Walker) -> list[str]:
    names = [f"Guest{number}" for number in range(3 * MAX_ROSTER)]
    first, second, third = (names[start::3] for start in range(3))
    walker.api("roster/", {"names": "\n".join(first)})
    walker.api("roster/review/", {"names": "\n".join(second)})
    walker.api("roster/", {"names": "\n".join(second)})
    for step in (1, 2):
        rows = (f"{name},{number % 7 * step % 5},{step}{number:017}" for number, name in enumerate(third))
        _upload(walker, "name,rating,discord id\n" + "\n".join(rows), holds="roster")
    return names


def _history(walker: Walker, ids: dict[str, list[int]], games: int) -> None:
    chance, start = random.Random(1), timezone.now() - timedelta(hours=games)
    rows = ["date,team a,team b,score a,score b"]
    for number in range(games):
        ten, at = chance.sample(REGULARS, 10), start + timedelta(hours=number)
        sides = f"{'; '.join(ten[:5])},{'; '.join(ten[5:])}"
        rows.append(f"{at:%Y-%m-%d %H:%M},{sides},{chance.randrange(12)},{chance.randrange(12)}")
    season = {"name": "All", "starts_on": start.date(), "ends_on": timezone.now().date() + timedelta(days=9)}
    ids["seasons"] = [walker.api("seasons/", season)["id"]]
    _upload(walker, "\n".join(rows))
    ids["imports"] = list(walker.league.imports.values_list("pk", flat=True)[:3])
    walker.api("rating-systems/elo/", method="patch")
    walker.ask("delete", "/api/v1/leagues/large/rating-systems/elo/", must_accept=True)
    ids["uploads"] = [walker.api("uploads/", {"file": io.BytesIO("\n".join(rows[:-1]).encode())})["id"]]


def _games_and_lobbies(walker: Walker, ids: dict[str, list[int]], names: list[str]) -> None:
    mode, everyone = _mode(walker, "Crowds"), names[:MAX_PLAYERS]
    line = {f"stat{number}": number for number in range(MAX_STATS)}
    for teams in (MAX_TEAMS, 2):
        sides = [everyone[start::teams] for start in range(teams)]
        entry = [
            {"players": side, "rank": rank, "stats": dict.fromkeys(side, line)}
            for rank, side in enumerate(sides, 1)
        ]
        ids.setdefault("games", []).append(walker.api("games/", {"teams": entry, "mode": mode})["id"])
    lobby = walker.api("lobbies/", {"players": everyone, "teams": MAX_TEAMS_MADE, "mode": mode})["id"]
    walker.api(f"lobbies/{lobby}/result/", {"ranks": list(range(1, MAX_TEAMS_MADE + 1))})
    ids["lobbies"] = [lobby, walker.api("lobbies/", {"players": everyone, "mode": mode})["id"]]
    ids["wishes"] = [walker.api("wishes/", {"kind": "apart", "players": everyone, "mode": mode})["id"]]
    walker.api("opinions/", {"order": names[:MAX_PLACED], "at_once": True, "mode": mode})


def _nights(walker: Walker, ids: dict[str, list[int]], names: list[str]) -> None:
    starts_at = timezone.now() + timedelta(days=3)
    planned = walker.api("nights/", {"starts_at": starts_at, "capacity": MOST_HERE // 2, "weekly": True})[
        "id"
    ]
    listed = Player.objects.filter(name__in=names[:MOST_HERE]).values_list("pk", flat=True)
    walker.ask("post", f"{PAGES}nights/{planned}/add/", {"player": list(listed)})
    assert len(walker.api(f"nights/{planned}/", method="get")["waiting"]) == MOST_HERE // 2
    walker.api(f"nights/{planned}/", {"capacity": MOST_HERE}, "patch")

    crowded = walker.api("nights/", {"arrived": names[-2:], "mode": _mode(walker, "Festival")})["id"]
    walker.ask("post", f"{PAGES}nights/{crowded}/attendance/", {"arrived": names[-MOST_HERE // 2 :]})
    walker.ask(
        "post", f"{PAGES}nights/{crowded}/attendance/", {"guest": [f"New{n}" for n in range(MOST_HERE // 2)]}
    )

    on_courts = names[300 : 300 + rotation.MAX_PLAYERS]
    night = walker.api("nights/", {"arrived": on_courts[:200], "mode": _mode(walker, "Padel")})["id"]
    walker.api(f"nights/{night}/", {"arrived": on_courts[200:]}, "patch")
    plan = {"way": "mixer", "courts": rotation.MAX_COURTS, "team_size": 2}
    walker.api(f"nights/{night}/courts/", plan, "patch")
    walker.api(f"nights/{night}/courts/round/")
    ids["nights"] = [planned, crowded, night]


def _round(walker: Walker, ids: dict[str, list[int]], names: list[str]) -> None:
    order = {"players": names[1000 : 1000 + MAX_POOL], "team_size": 5, "mode": _mode(walker, "Hall")}
    for is_published in (True, False):
        walker.api("rounds/", order)
        newest = walker.league.rounds.latest("pk").pk
        ids.setdefault("rounds", []).append(newest)
        if is_published:
            walker.api(f"rounds/{newest}/publish/", {"accept_breaches": True})
            ids["lobbies"].append(Lobby.objects.latest("pk").pk)
            order |= {"players": names[2000 : 2000 + MAX_POOL], "mode": _mode(walker, "Second hall")}
    ids["jobs"] = [walker.league.jobs.latest("pk").pk]


def _cups(walker: Walker, ids: dict[str, list[int]], names: list[str]) -> None:
    mode = _mode(walker, "Cups")
    for kind, entrants in (
        ("knockout", MAX_ENTRANTS),
        ("groups", MAX_ENTRANTS),
        ("round_robin", MAX_IN_ROUND_ROBIN),
    ):
        pairs = [names[3000 + 2 * number :][:2] for number in range(entrants)]
        cup = walker.api("cups/", {"name": kind, "format": kind, "entrants": pairs, "mode": mode})["id"]
        ids.setdefault("cups", []).append(cup)
    tie = Lobby.objects.exclude(tie=None).latest("pk")
    ids["ties"], ids["lobbies"] = [tie.tie_id], [*ids["lobbies"], tie.pk]


def _queue(walker: Walker, ids: dict[str, list[int]], names: list[str]) -> None:
    queue = walker.api("queues/", {"name": "Armies", "team_size": 32, "team_count": MAX_PLAYERS // 32})["id"]
    for start in range(4000, 4000 + MAX_PLAYERS, 32):
        walker.api(f"queues/{queue}/join/", {"player": names[start], "party": names[start + 1 : start + 32]})
    ids["queues"] = [queue]
    ids["ready-checks"] = [walker.api("ready-checks/", method="get")["results"][0]["id"]]


def _transfers(walker: Walker) -> None:
    league, owner = walker.league, Actor.of(walker.owner, Role.OWNER)
    mode = league.modes.get(is_default=True).pk
    for export in (downloads.Export("games", "csv", mode), downloads.Export("archive", "json")):
        request_job(league, downloads.JOB, vars(export))
    secret = create_api_key(create_league(owner, "Copy"), owner, "Bot", can_write=True)[1]
    with archive_of(league) as archive, walker.in_league("copy", secret):
        _upload(walker, archive.read())
    walker.ask("post", "/leagues/copy/settings/league/delete/", {"name": "Copy"})
