"""A whole evening through the REST API, with a real server, Redis and worker."""

import json
from urllib.request import Request, urlopen

from tests.support.servers import stop, wait_until

NAMES = [f"Player {number}" for number in range(11)]


def test_an_evening_without_the_organizer(installation, redis_server, tmp_path):
    installation.env["REDIS_URL"] = redis_server.url
    earlier = tmp_path / "games.csv"
    earlier.write_text("game,played_at,team,player,rank,score\n1,,1,Old,1,\n1,,2,Timer,2,\n")
    installation.run("import_games", earlier, "--league", "crew")
    key = installation.run("create_api_key", "--league", "crew").stdout.strip()
    server = installation.serve()
    installation.start("worker", "--concurrency", 1, "--lane", "quick", "--lane", "ratings")

    def call(path, body=None, *, player=None, method=None):
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        if player:
            headers["On-Behalf-Of"] = f"discord:{1000 + NAMES.index(player)}"
        data = None if body is None else json.dumps(body).encode()
        with urlopen(
            Request(f"{installation.url}/api/v1/leagues/crew/{path}", data, headers, method=method)
        ) as answer:
            return json.load(answer)

    def check_of(player):
        return wait_until(lambda: call("queues/standing/", player=player)["ready_check"], "a ready check")

    for number, name in enumerate(NAMES):
        call("players/", {"name": name, "discord_id": str(1000 + number)})
    queue = "queues/{id}/".format(**call("queues/", {"name": "5v5", "team_size": 5, "ready_seconds": 5}))
    for name in NAMES[:10]:
        call(queue + "join/", {}, player=name)

    # The last of the ten has walked away.
    first = check_of(NAMES[0])
    for name in NAMES[:9]:
        call(f"ready-checks/{first['id']}/ready/", {}, player=name)
    wait_until(lambda: call(f"ready-checks/{first['id']}/")["status"] == "failed", "the deadline")
    assert [ticket["player"]["name"] for ticket in call(queue + "tickets/")["results"]] == NAMES[:9]

    # Their places outlast the server.
    stop(server)
    installation.serve()
    call(queue, {"ready_seconds": 120}, method="PATCH")
    call(queue + "join/", {}, player=NAMES[10])
    second, playing = check_of(NAMES[0]), [*NAMES[:9], NAMES[10]]
    *_, passed = [call(f"ready-checks/{second['id']}/ready/", {}, player=name) for name in playing]
    blue, orange = (team["players"] for team in call(f"lobbies/{passed['lobby']}/")["teams"])
    assert (len(blue), sorted(blue + orange)) == (5, sorted(playing))

    report = f"reports/{passed['lobby']}/"
    assert (
        call("reports/", {"lobby": passed["lobby"], "scores": [13, 9]}, player=blue[0])["status"] == "pending"
    )
    assert call(report + "dispute/", {"reason": "Overtime"}, player=orange[0])["status"] == "disputed"
    assert call(report + "confirm/", {}, player=orange[1])["game"] is None
    assert len(call("reports/?waiting_for=organizer")["results"]) == len(call("games/")["results"]) == 1
    assert call(report + "resolve/", {})["status"] == "confirmed"

    wait_until(lambda: call("leaderboard/")["up_to_date"], "the ratings")
    rows = [row for row in call("leaderboard/")["results"] if row["name"] in playing]
    assert ({row["name"] for row in rows[:5]}, {row["games"] for row in rows}) == (set(blue), {1})
    feed = [event["action"] for event in call("events/?action=ready_check,report")["results"]]
    assert [action for action in feed if action != "ready_check.answered"] == [
        *(f"ready_check.{step}" for step in ("started", "failed", "started", "passed")),
        *(f"report.{step}" for step in ("made", "disputed", "supported", "confirmed")),
    ]
