"""Discord and Steam ids are for organizers, and for the player whose they are."""

import re
from pathlib import Path

import yaml

from league.services.players import update_player
from tests.evenside.api.furnished import furnish
from tests.support.fixtures import LeagueAPI, client_of
from tests.support.leagues import ACTOR

PREFIX = "/api/v1/leagues/{slug}/"
DISCORD, STEAM = "8035111022467", "7656119800000"
ANY_ID = re.compile(rf"(?:{DISCORD}|{STEAM})\d{{4}}")


def furnished_with_ids(league):
    ids = furnish(league)
    for number, player in enumerate(league.players.all(), 1000):
        update_player(player, ACTOR, discord_id=f"{DISCORD}{number}", steam_id=f"{STEAM}{number}")
    return ids


def every_reading_route(ids):
    paths = yaml.load((Path(__file__).parents[3] / "docs/openapi.yaml").read_bytes(), yaml.CSafeLoader)[
        "paths"
    ]
    for route in (
        path.removeprefix(PREFIX) for path in paths if path.startswith(PREFIX) and "get" in paths[path]
    ):
        if "{" not in route:
            yield route
        elif route.count("{") == 1:
            yield from (re.sub("{.*}", str(pk), route) for pk in ids.get(route.partition("/{")[0], [])[:1])


def test_no_route_gives_others_ids_to_a_read_key_or_a_player(api, league):
    routes = list(every_reading_route(furnished_with_ids(league)))
    reader, eli = LeagueAPI(league, can_write=False), league.players.get(name="Eli")

    def told(client, **headers):
        answers = {route: client.get(route, headers=headers).getvalue().decode() for route in routes}
        return {route: found for route, text in answers.items() if (found := set(ANY_ID.findall(text)))}

    assert {"players/", "ready-checks/", "reports/", "events/"} <= told(api).keys()
    assert told(reader) == told(reader, On_Behalf_Of="Eli") == {}
    assert set().union(*told(api, On_Behalf_Of="Eli").values()) == {eli.discord_id, eli.steam_id}
    # A bot that has somebody's id can still find their player.
    (found,) = reader.get(f"players/?player=discord:{eli.discord_id}").json()["results"]
    assert (found["name"], found["discord_id"], found["steam_id"]) == ("Eli", "", "")


def test_a_players_pages_show_no_ids(league):
    ids = furnished_with_ids(league)
    client = client_of(league, league.players.get(name="Eli"))
    for page in ("", "activity/", "queues/", f"players/{ids['players'][0]}/"):
        answer = client.get(f"/leagues/crew/{page}", follow=True)
        assert (answer.status_code, ANY_ID.findall(answer.text)) == (200, []), page
