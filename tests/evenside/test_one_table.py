"""Every door gives the same places."""

import csv
import io
import json
import re
from datetime import timedelta

import pytest

from league.services.seasons import create_season
from matchmaking.nights.services import end_night
from ratings.services.table_rules import set_table_rules
from tests.evenside.discord.conftest import channel, discord, guild, stand_in  # noqa: F401
from tests.evenside.test_commands import run
from tests.support.leagues import ACTOR, play, settle
from tests.support.nights import begin
from tests.support.tables import count_file

PLACES = [(1, "Ana"), (1, "Bo"), (3, "Eli"), (4, "Cy"), (4, "Di")]


@pytest.fixture
def evening(league, mode, players):
    """The league's only games are those of one night, in a running season."""
    today = league.today()
    season = create_season(
        league, ACTOR, name="Now", starts_on=today - timedelta(days=1), ends_on=today + timedelta(days=1)
    )
    set_table_rules(mode, ACTOR, tie_breaks=["difference"])
    night = begin(mode, ["Ana", "Bo", "Cy", "Di", "Eli"])
    play(mode, "Ana Bo", "Cy Di", scores=[3, 1])
    play(mode, "Eli", "Cy Di", scores=[1, 0])
    settle()
    return season, night


def test_every_door_gives_the_same_places(api, owner_client, guild, evening):  # noqa: F811
    season, night = evening
    for query in ("", f"?season={season.pk}", f"?night={night.pk}"):
        assert [(row["place"], row["name"]) for row in api.get(f"table/{query}").json()["results"]] == PLACES
    assert [
        (row["place"], row["name"]) for row in api.get(f"nights/{night.pk}/recap/").json()["standings"]
    ] == PLACES
    for page in ("", "table/", "table/?season=all", "night/", "night/screen/"):
        html = owner_client.get(f"/leagues/crew/{page}").text
        shown = re.findall(r'class="spot[^>]*>(\d+).*?class="name"><span>(\w+)', html, re.DOTALL)
        assert [(int(place), name) for place, name in shown] == PLACES, page
    rows = json.loads(run("table", "--league", "crew", "--season", "now", "--format", "json"))
    assert [(row["place"], row["name"]) for row in rows] == PLACES
    assert re.findall(r"^ *(\d) +(\w+)", run("table", "--league", "crew"), re.MULTILINE)[2] == ("3", "Eli")
    said = re.findall(r"` (\d)` \*\*(\w+)", guild.user("Zed").says("table").text)
    assert [(int(place), name) for place, name in said] == PLACES
    sheet = [
        (row["place"], row["player"])
        for row in csv.DictReader(io.StringIO(run("export_standings", "--league", "crew")))
    ]
    assert sheet == [(str(place), name) for place, name in PLACES] + [("", "Fay"), ("", "Gus"), ("", "Hana")]


def test_the_api_ranks_as_asked_and_names_what_it_cannot(api, evening):
    season, night = evening
    answer = api.get("table/?rank_by=scored").json()
    assert (answer["rank_by"], [row["place"] for row in answer["results"]]) == ("scored", [1, 1, 3, 3, 3])
    ratings = [row["rating"] for row in api.get("table/?rank_by=rating").json()["results"]]
    assert ratings == sorted(ratings, reverse=True)
    for query in (
        "rank_by=luck",
        "season=99",
        "night=99",
        f"night={night.pk}&season={season.pk}",
        "overall=1&rank_by=rating",
    ):
        assert api.get(f"table/?{query}").status_code == 400, query
    assert api.patch("table/rules/", {"win_points": 2}).json()["tie_breaks"] == ["difference"]
    assert api.get("table/").json()["results"][0]["points"] == 2


def test_votes_and_honours_reach_the_api_and_the_channel(api, channel, evening):  # noqa: F811
    season, night = evening
    ballot = f"nights/{night.pk}/best-player/"
    assert api.post(ballot, {"choice": "Eli"}, HTTP_ON_BEHALF_OF="Ana").json()["votes"] == 1
    assert api.post(ballot, {"choice": "Eli", "player": "Bo"}, HTTP_ON_BEHALF_OF="Ana").status_code == 403
    end_night(night, ACTOR)
    assert api.get(ballot).json()["winners"] == ["Eli"]
    assert api.post(f"seasons/{season.pk}/end/").json()["has_ended"]
    settle()
    assert [(each["kind"], each["holders"]) for each in api.get("honours/").json()["results"]] == [
        ("champion", [["Ana"], ["Bo"]]),
        ("players_player", [["Eli"]]),
    ]
    assert channel.posts[-1].startswith("**Now** is over.\nJoint champions: Ana and Bo (3 points)")


def test_every_door_gives_the_figure_that_broke_a_tie(api, owner_client, mode, players):
    set_table_rules(mode, ACTOR, tie_breaks=["set_difference"])
    for names, sets in ((["Ana", "Cy"], [[7, 7], [6, 5]]), (["Bo", "Di"], [[6, 6], [0, 1]])):
        teams = [{"players": [name], "sets": own} for name, own in zip(names, sets, strict=True)]
        assert api.post("games/", {"teams": teams}).status_code == 201
    expected = [("Bo", 11), ("Ana", 3), ("Cy", -3), ("Di", -11)]
    assert [(row["name"], row["set_difference"]) for row in api.get("table/").json()["results"]] == expected
    sheet = list(csv.DictReader(io.StringIO(run("export_standings", "--league", "crew"))))[:4]
    assert [(row["player"], int(row["set_difference"])) for row in sheet] == expected
    rows = json.loads(run("table", "--league", "crew", "--format", "json"))
    counted = count_file(run("export_games", "--league", "crew"))
    assert {row["name"]: row["set_difference"] for row in rows} == {
        name: row["set_difference"] for name, row in counted.items()
    }
    for text in (run("table", "--league", "crew"), owner_client.get("/leagues/crew/table/").text):
        assert "In sets" in text and "+11" in text and "−3" in text
