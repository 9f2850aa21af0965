"""Through every door a stat is one stat, whatever its case, and none is dropped."""

import json

import pytest

from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import restore_league
from evenside.transfer.archive.writing import archive_of
from evenside.transfer.exporting import games_sheet
from evenside.transfer.game_servers import attach_stats
from league.errors import Refusal
from league.models import Game, Mode, Participation, Role
from league.services.leagues import create_mode, update_mode
from league.sheets.servers import parse_event
from league.stats import spellings
from ratings.sbipr.presets import PRESETS
from ratings.sbipr.recipe import parse_recipe
from tests.evenside.imports.helpers import bring
from tests.league.test_admin import GAMES, game_data
from tests.support.leagues import ACTOR, add_member, play
from tests.support.stats import play_with_stats


def listed(mode):
    return Mode.objects.get(pk=mode.pk).stat_names


def lines(mode):
    seats = Participation.objects.filter(game__mode=mode, player__name="Ana").order_by("game_id")
    return list(seats.values_list("stats", flat=True))


@pytest.fixture(params=["admin", "api"])
def enter(request, owner_client, api, mode, players):
    """Records a game with these lines for Ana, each a spelling of her name and pairs. Returns the answer."""

    def by_admin(*given):
        text = "\n".join(f"{name}: " + ", ".join(f"{k}={v}" for k, v in pairs) for name, *pairs in given)
        teams = ([players["Ana"]], {"rank": 1, "stats": text}), ([players["Bo"]], {"rank": 2})
        return owner_client.post(GAMES + "add/", game_data(mode, *teams)).text

    def by_api(*given):
        # As text, since a dictionary cannot repeat a key.
        text = ", ".join(
            f'"{name}": {{' + ", ".join(f'"{k}": {v}' for k, v in pairs) + "}" for name, *pairs in given
        )
        teams = [{"players": ["Ana"], "rank": 1, "stats": "STATS"}, {"players": ["Bo"], "rank": 2}]
        body = json.dumps({"teams": teams}).replace('"STATS"', f"{{{text}}}")
        return api.post("games/", body, content_type="application/json").text

    return by_admin if request.param == "admin" else by_api


def test_the_mode_learns_each_stat_once(enter, mode):
    enter(("Ana", ("Kills", 1), ("ADR", 80)))
    enter(("Ana", ("KILLS", 2), ("adr", 90), ("kills", 2)))
    assert listed(mode) == ["kills", "ADR"]
    assert lines(mode) == [{"kills": 1, "ADR": 80}, {"kills": 2, "ADR": 90}]


@pytest.mark.parametrize("again", ["Ana", "ana"])
def test_two_lines_for_one_player_are_joined(enter, mode, again):
    enter(("Ana", ("kills", 1), ("deaths", 4)), (again, ("assists", 2), ("deaths", 4)))
    assert lines(mode) == [{"kills": 1, "deaths": 4, "assists": 2}]


@pytest.mark.parametrize(
    "given",
    [
        [("Ana", ("kills", 1)), ("ana", ("kills", 2))],
        [("Ana", ("kills", 1)), ("Ana", ("Kills", 2))],
        [("Ana", ("kills", 1), ("kills", 2))],
    ],
)
def test_values_that_contradict_are_refused_by_name(enter, mode, given):
    answer = enter(*given)
    assert "Ana has two values for “kills”: 1 and 2" in answer or "'kills' is given twice" in answer
    assert (Game.objects.count(), listed(mode)) == (0, [])


def test_every_stat_of_a_preset_is_put_in_lower_case():
    stats = [stat for recipe in PRESETS.values() for stat in parse_recipe(recipe).stats]
    assert set(spellings([], map(str.upper, stats)).values()) == set(stats)


def test_a_mode_cannot_list_two_spellings(league, mode):
    with pytest.raises(Refusal, match="“Aces” and “aces” are one stat"):
        create_mode(league, ACTOR, "Duel", stat_names=["aces", "Aces"])
    with pytest.raises(Refusal, match="are one stat"):
        update_mode(mode, ACTOR, stat_names=["ACES", "Aces"])


def test_an_import_takes_the_modes_spelling_and_names_a_contradiction(mode):
    update_mode(mode, ACTOR, stat_names=["Aces"])
    text = "game,played_at,team,player,rank,score,aces,ACES\n"
    text += "1,2025-01-01,1,Ana,1,,3,{}\n1,2025-01-01,2,Bo,2,,,1\n"
    with pytest.raises(Refusal, match="Ana has two values for “Aces”"):
        bring(mode, text.format(4))
    bring(mode, text.format(3))
    assert (listed(mode), lines(mode)) == (["Aces"], [{"Aces": 3}])


def test_a_servers_file_replaces_a_stat_that_the_mode_spells_otherwise(mode):
    update_mode(mode, ACTOR, stat_names=["Kills"])
    game = play_with_stats(mode, {"Ana": {"kills": 1}, "Bo": {}})
    attach_stats(game, ACTOR, b"steamid64,team,name,kills\n76561198000000001,A,Ana,7\n")
    assert (listed(mode), lines(mode)) == (["Kills"], [{"Kills": 7}])


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize(
    ("names", "stored", "after"),
    [
        ([], {"aces": 31}, {"aces": 31}),
        (["aces"], {"Aces": 31, "lets": 47}, {"aces": 31, "lets": 47}),
        (["Aces", "aces"], {"Aces": 31, "aces": 31}, {"aces": 31}),
        (["Aces", "aces"], {"Aces": 31, "aces": 47}, {"Aces": 31, "aces": 47}),
        ([], {"Aces": 31, "aces": 47}, {"Aces": 31, "aces": 47}),
    ],
)
def test_what_an_earlier_release_stored_shows_and_survives_an_edit(
    client, league, mode, names, stored, after, restored
):
    play(mode, "Ana", "Bo")
    Mode.objects.update(stat_names=names)
    Participation.objects.filter(player__name="Ana").update(stats=stored)
    if restored:
        league = restore_league(ACTOR, read_archive(archive_of(league).read()), "copy")
    client.force_login(add_member(league, "oscar", Role.ORGANIZER))
    mode, address = league.modes.get(), f"/leagues/{league.slug}/games/{league.games.get().pk}/"
    assert all(f">{value}</td>" in client.get(address).text for value in stored.values())
    assert stored.keys() <= set(games_sheet(mode, "csv")[0])

    form = client.get(address + "edit/").context["form"]
    typed = {"player-0": "Ana", "score-0": "5", "player-1": "Bo", "score-1": "3", "submission": "x"}
    typed |= {f"stat-0-{stat}": value for stat, value in form.entry.teams[0].seats[0].stats.items()}
    assert client.post(address + "edit/", typed).status_code == 302
    assert lines(mode) == [after]
    assert after.keys() <= set(listed(mode))


def test_a_server_that_lists_a_player_twice():
    def event(*lines):
        listed = [{"steamid": "76561198000000001", "name": "Ana", "stats": line} for line in lines]
        teams = {"team1": {"score": 1, "players": listed}, "team2": {"score": 0, "players": []}}
        return parse_event({"event": "round_end", "matchid": 1, "map_number": 0, **teams})

    (ana,) = event({"kills": 3}, {"deaths": 2}).teams[0]
    assert ana.stats == {"kills": 3, "deaths": 2}
    (ana,) = event({"kills": 3, "deaths": 2}, {"kills": 4}).teams[0]
    assert ana.stats == {"deaths": 2}
