"""Plain requests to an installation that serves. Nothing here needs Django."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from tests.support.servers import wait_until


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    def json(self):
        return json.loads(self.text)


def ask(url, method="GET", body=None, headers=None):
    """The status is 0 when no answer came."""
    parts = urlsplit(url)
    try:
        with closing(HTTPConnection(parts.netloc, timeout=30)) as connection:
            connection.request(method, url.split(parts.netloc, 1)[1], body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode(errors="replace"))
    except (OSError, HTTPException) as error:
        return Answer(0, {}, repr(error))


class Api:
    """A league's API in an installation that serves. It never retries, so a server error fails the test."""

    def __init__(self, installation, slug):
        self.installation, self.slug = installation, slug
        self.key = installation.run("create_api_key", "--league", slug).stdout.strip()

    def call(self, method, path, data=None, player=None):
        url = path if "://" in path else f"{self.installation.url}/api/v1/leagues/{self.slug}/{path}"
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        if player:
            headers["On-Behalf-Of"] = quote(player)
        answer = ask(url, method, None if data is None else json.dumps(data), headers)
        assert 200 <= answer.status < 300, f"{method} {path}: {answer.status} {answer.text}"
        return answer.json() if answer.text else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, by=None, **data):
        return self.call("POST", path, data, by)

    def patch(self, path, **data):
        return self.call("PATCH", path, data)

    def rows(self, path):
        """Of every page of a list."""
        page = self.get(path)
        return page["results"] + (self.rows(page["next"]) if page.get("next") else [])

    def wait_for_ratings(self, *modes):
        for mode in modes or [mode["slug"] for mode in self.rows("modes/")]:
            wait_until(lambda mode=mode: self.get(f"leaderboard/?mode={mode}")["up_to_date"], "the ratings")

    def draw_round(self, mode, players, **options):
        """The id of a new, unpublished round of pairs."""
        job = self.post("rounds/", mode=mode, players=players, team_size=2, seed=1, **options)

        def made():
            state = self.get(f"rounds/jobs/{job['id']}/")
            assert not state["error"]
            return state["round"]

        return wait_until(made, "the round")

    def ready_check_of(self, player):
        return wait_until(
            lambda: self.call("GET", "queues/standing/", player=player)["ready_check"], "a ready check"
        )


def teams_of(lobby_or_game):
    return [team["players"] for team in lobby_or_game["teams"]]
