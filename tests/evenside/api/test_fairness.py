import jsonschema
import pytest
from drf_spectacular.generators import SchemaGenerator

from evenside.api.urls import router
from matchmaking.fairness import tables
from tests.support.fairness import keep_apart, ready, rows_of
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import add_history, play

SEASON = "?system=elo&games=30&team_size=2&players=8"


def strict(schema):
    """OpenAPI's dialect as JSON Schema, in which a field that is not described is an error."""
    if isinstance(schema, list):
        return [strict(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: strict(value) for key, value in schema.items()}
    closed |= {"additionalProperties": False} if "properties" in schema else {}
    return {"anyOf": [closed, {"type": "null"}]} if schema.get("nullable") else closed


def test_a_report_is_awaited_then_served_and_then_stands_in(api, mode):
    add_history(mode, 25)
    first = api.get("fairness/")
    assert (first.status_code, first.json()) == (202, {"progress": 0})
    report = ready(api, "fairness/").json()
    games = api.get("fairness/games/?limit=20").json()
    every = games["results"] + api.get(games["next"]).json()["results"]
    forecasts = [
        max(team["win_probability"] for team in api.get(f"games/{g['id']}/").json()["teams"]) for g in every
    ]
    assert [game["favourite"] for game in every] == pytest.approx(forecasts)
    assert (report["summary"]["even_games"], report["up_to_date"]) == (
        sum(p <= 0.55 for p in forecasts),
        True,
    )
    play(mode, "Ana", "Bo")
    assert api.get("fairness/").json() == report | {"up_to_date": False}
    assert api.get("fairness/csv/")["X-Up-To-Date"] == "false"


def test_finished_reports_are_exactly_what_the_schema_says(api, league, mode):
    keep_apart(mode)
    add_history(mode, 25)
    ours = [url for url in router.urls if url.name.startswith(("fairness", "network", "simulation"))]
    document = strict(SchemaGenerator(patterns=ours).get_schema(public=True))
    assert len(document["paths"]) == 10
    for path, methods in document["paths"].items():
        if "csv" not in path:
            asked = path[1:].replace("{id}", str(league.players.get(name="Ana").pk)) + SEASON
            schema = methods["get"]["responses"]["200"]["content"]["application/json"]["schema"]
            jsonschema.validate(ready(api, asked).json(), schema | {"components": document["components"]})


@pytest.mark.parametrize("games", [0, 25])
def test_every_table_downloads(api, mode, games):
    if games:
        add_history(mode, games)
    routes = {
        "fairness": tables.FAIRNESS_TABLES,
        "network": tables.NETWORK_TABLES,
        "simulation": tables.SIMULATION_TABLES,
    }
    found = {}
    for route, names in routes.items():
        ready(api, f"{route}/{SEASON}")
        for name in names:
            found[route, name] = rows_of(
                api.get(f"{route}/csv/{SEASON}&table={name}", HTTP_ACCEPT="text/csv")
            )
    assert len(found["fairness", "games"]) == games
    assert sum(int(row["games"]) for row in found["fairness", "players"]) == 4 * games
    assert sum(int(row["against"]) for row in found["network", "links"]) == 4 * games
    assert {"figure": "scenario.scores", "value": "1"} in found["simulation", "summary"]


def test_only_an_organizer_learns_who_is_never_teamed(api, league, mode):
    keep_apart(mode)
    path = f"fairness/players/{league.players.get(name='Ana').pk}/"
    ana = ready(api, path).json()
    assert [flag["sentence"] for flag in ana["flags"]] == [
        "Ana and Bo shared a team in 0 of the 80 games that both played."
    ]
    reader = LeagueAPI(league, can_write=False)
    seen = [reader.get(path).json(), api.get(path, HTTP_ON_BEHALF_OF="Bo").json()]
    seen += reader.get("fairness/players/").json()["results"]
    seen += rows_of(reader.get("fairness/csv/?table=players"))
    assert not any(row["flags"] or row["never_with"] for row in seen)

    assert any(link["together"] == 0 for link in ready(api, "network/").json()["picture"]["links"])
    for answer in (reader.get("network/"), api.get("network/", HTTP_ON_BEHALF_OF="Bo")):
        assert answer.json()["picture"]["links"] == []
    assert list(rows_of(reader.get("network/csv/?table=links"))[0]) == ["first", "second", "games", "strong"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("fairness/?season=999999", "unknown_season"),
        ("fairness/games/?since=2025-02-02&until=2025-02-01", "bad_dates"),
        ("fairness/players/999999/", "not_found"),
        ("network/csv/?table=secrets", "unknown_table"),
        ("simulation/?games=5000&team_size=12", "simulation_too_large"),
        ("simulation/?system=luck", "invalid_choice"),
    ],
)
def test_refusals_start_nothing(api, league, path, code):
    assert api.get(path).json()["errors"][0]["code"] == code
    assert not league.jobs.exists()
