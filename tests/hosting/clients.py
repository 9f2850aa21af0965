"""Bots that report results over HTTP and retry, as the API's guide tells them to."""

import json
import random
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from league.sheets.writer import write_games
from tests.hosting.calls import ask
from tests.support.leagues import NAMES, random_results
from tests.support.servers import wait_until

CLIENTS = 3
MOST_RESULTS_A_CLIENT = 600
# Between results, unless a test is waiting for them. A faster stream only starves the servers of processor.
PAUSE_SECONDS = 1.5


class Bot:
    """Makes a league with some history in an installation, and calls its API."""

    def __init__(self, installation, slug, games):
        self.installation, self.slug = installation, slug
        history = installation.folder / f"{slug}.csv"
        history.write_text("".join(write_games(random_results(games), [])))
        installation.run("import_games", history, "--league", slug)
        self.key = installation.run("create_api_key", "--league", slug).stdout.strip()
        # Each acknowledged result's id and body, by its idempotency key, which is also the game's notes.
        self.acknowledged = {}
        self.hurry = threading.Event()

    def call(self, method, path, data=None, key=None):
        """Until it is answered, and not by a server error."""
        url = path if "://" in path else f"{self.installation.url}/api/v1/leagues/{self.slug}/{path}"
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        if key:
            headers["Idempotency-Key"] = key

        def attempt():
            answer = ask(url, method, data and json.dumps(data), headers)
            return 0 < answer.status < 500 and answer

        answer = wait_until(attempt, f"an answer to {method} {path}")
        assert answer.status < 300, answer.text
        return answer.json() if answer.text else None

    def report(self, seed=0):
        key, four = str(uuid.uuid4()), random.Random(seed).sample(NAMES, 4)
        body = {
            "teams": [{"players": four[:2], "score": 10}, {"players": four[2:], "score": 6}],
            "notes": key,
        }
        self.acknowledged[key] = (self.call("POST", "games/", body, key)["id"], body)

    @contextmanager
    def reporting(self):
        """Results stream in before, during and after the block."""
        done = threading.Event()

        def client(number):
            for count in range(MOST_RESULTS_A_CLIENT):
                self.report(seed=number * MOST_RESULTS_A_CLIENT + count)
                self.hurry.wait(PAUSE_SECONDS)
                if done.is_set():
                    return

        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(client, number) for number in range(CLIENTS)]
            try:
                self.wait_for_more_results()
                yield
                self.wait_for_more_results()
            finally:
                done.set()
                self.hurry.set()
                for each in clients:
                    each.result()
                self.hurry.clear()

    def wait_for_more_results(self):
        """They come without a pause, so a fault that follows at once meets requests under way."""
        wanted = len(self.acknowledged) + 2 * CLIENTS
        self.hurry.set()
        wait_until(lambda: len(self.acknowledged) >= wanted, "more results", longest_pause=0.05)
        self.hurry.clear()

    def is_up_to_date(self):
        return self.call("GET", "leaderboard/")["up_to_date"]

    def flip(self, game_id):
        """Give a game to the team that lost it."""
        old = sorted(self.call("GET", f"games/{game_id}/")["teams"], key=lambda team: team["rank"])
        first, second = (team["players"] for team in old)
        teams = [{"players": second, "rank": 1}, {"players": first, "rank": 2}]
        self.call("PATCH", f"games/{game_id}/", {"teams": teams})

    def assert_all_is_well(self):
        """Nothing lost, nothing doubled, and ratings that got right by themselves."""
        # As a client would whose answers had been lost on the way.
        for key, (game_id, body) in list(self.acknowledged.items())[-4 * CLIENTS :]:
            assert self.call("POST", "games/", body, key)["id"] == game_id
        stored, path = [], "games/?limit=200"
        # Newest first, so the history begins where the notes end.
        while path:
            page = self.call("GET", path)
            stored += [(game["notes"], game["id"]) for game in page["results"] if game["notes"]]
            path = page["results"][-1]["notes"] and page["next"]
        assert sorted(stored) == sorted((key, game_id) for key, (game_id, _) in self.acknowledged.items())
        wait_until(self.is_up_to_date, "the ratings to catch up")
        assert "equal a replay" in self.installation.run("verify", "--league", self.slug).stdout
