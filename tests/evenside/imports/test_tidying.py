import re

import pytest
from django.apps import apps

from evenside.models.references import change_players_in_json
from evenside.tidying.anonymising import anonymise_player
from evenside.tidying.merging import merge_players
from evenside.transfer import uploads
from league.actors import Actor
from league.errors import Conflict
from league.queries.leagues import find_mode
from league.services.games import void_game
from league.services.leagues import create_league
from league.services.players import create_player, update_player
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.results import cancel_lobby, record_result
from matchmaking.rounds.publishing import cancel_round, publish_round
from matchmaking.rounds.shown import ShownRound
from matchmaking.wishes import services as wishes
from tests.evenside.imports.helpers import bring, busy_league, history, names, ratings, sheet
from tests.support.leagues import ACTOR, add_member, play
from tests.support.lobbies import create_lobby
from tests.support.nights import begin
from tests.support.rounds import benched, crowd, draft


def test_merged_ratings_are_those_of_a_league_that_always_had_one_name(league, mode):
    rows = sheet("Bo,Ana", "Cy,Bobby", "Bobby,Ana", "Bo,Cy")
    bring(mode, rows)
    bobby = update_player(league.players.get(name="Bobby"), ACTOR, steam_id="76561198000000001")
    assert merge_players(bobby, league.players.get(name="Bo"), ACTOR).steam_id == "76561198000000001"
    tidy = find_mode(create_league(ACTOR, "Tidy"))
    bring(tidy, rows.replace("Bobby", "Bo"))
    assert ratings(mode) == ratings(tidy)
    play(mode, "bobby", "Ana")
    assert history(mode)[-1] == "Bo,Ana"


def test_two_who_met_are_refused_with_the_games(api, mode, players):
    games = [play(mode, "Ana", "Bo"), void_game(play(mode, "Ana Bo", "Cy"), ACTOR)]
    response = api.post(f"players/{players['Ana'].pk}/merge/", {"into": "Bo"})
    assert response.status_code == 409
    assert all(f"game {game.pk} " in response.json()["message"] for game in games)
    assert api.post(f"players/{players['Ana'].pk}/merge/", {"into": "Ana"}).status_code == 400


def test_a_merge_carries_everything_over(owner_client, league, mode, players):
    busy_league(mode)
    ana, anna = players["Ana"], create_player(league, ACTOR, "Anna")
    wishes.choose_roles(mode, ACTOR, anna, ["striker"])
    wishes.add_wish(mode, ACTOR, "together", [ana, anna])
    begin(mode, ["Ana", "Anna", "Bo"])
    cancel_unplayed(league.lobbies.all(), ACTOR)
    mistake = create_lobby(mode, ACTOR, ["Ana", "Anna"])
    with pytest.raises(Conflict, match="Cancel it first"):
        merge_players(ana, anna, ACTOR)
    cancel_lobby(mistake, ACTOR)
    others = league.lobbies.exclude(pk=mistake.pk)
    expected = [
        [{anna.pk if p == ana.pk else p for p in team} for team in lineup_of(each)] for each in others
    ]

    address = f"/leagues/crew/players/{ana.pk}/merge/"
    assert "Merge Ana into Anna?" in owner_client.get(address, {"into": "anna"}).text
    owner_client.post(address, {"into": anna.reference})

    assert [list(map(set, lineup_of(lobby))) for lobby in league.lobbies.all()] == expected
    assert [alias.name for alias in anna.aliases.all()] == ["Ana", "Annie"]
    assert (anna.role_choices.get().roles, anna.wishes.get().kind) == (["striker"], "apart")
    assert (anna.attendances.count(), anna.round_entries.count()) == (2, 1)
    mentioned = set()
    change_players_in_json(league, lambda player: mentioned.add(player) or player)
    assert anna.pk in mentioned
    assert ana.pk not in mentioned


@pytest.mark.parametrize(
    ("duplicate", "kept"),
    [("first", "second"), ("first", "bench"), ("bench", "first"), ("bench", "other bench")],
)
def test_a_merge_keeps_a_published_round_that_held_both(owner_client, api, league, mode, duplicate, kept):
    round = draft(mode, crowd(league, 10))
    publish_round(round, ACTOR)
    for lobby in round.turn.lobbies.order_by("number"):
        record_result(lobby, ACTOR, ranks=[1, 2])
    before = ShownRound(round)
    seats = [lobby.seats[0] for lobby in before.lobbies] + before.bench
    who = dict(
        zip(
            ["first", "second", "bench", "other bench"],
            [league.players.get(pk=s.id) for s in seats],
            strict=True,
        )
    )

    def facts(shown):
        lobbies = [
            (each.lobby.game, each.figures.sbgf, [s.skill for s in each.seats]) for each in shown.lobbies
        ]
        return lobbies, shown.figures.sbgmf, shown.figures.spread

    merge_players(who[duplicate], who[kept], ACTOR)

    assert facts(ShownRound(league.rounds.get())) == facts(before)
    assert len(benched(round)) == (2 if kept == "second" else 1)
    assert len(api.get(f"rounds/{round.pk}/").json()["lobbies"]) == 2
    for path in (f"{round.pk}/", "new/"):
        assert owner_client.get(f"/leagues/crew/rounds/{path}").status_code == 200


@pytest.mark.parametrize("team_size", [1, 2])
def test_a_merge_keeps_a_rounds_cancelled_lobby_that_seated_both(owner_client, api, league, mode, team_size):
    round = draft(mode, crowd(league, 4 * team_size), team_size=team_size)
    publish_round(round, ACTOR)
    played, mistake = (lobby for lobby in round.turn.lobbies.order_by("number"))
    game = record_result(played, ACTOR, ranks=[1, 2])
    cancel_round(round, ACTOR)
    merge_players(mistake.seats.first().player, mistake.seats.last().player, ACTOR)
    assert [each.lobby.game for each in ShownRound(round).lobbies] == [game, None]
    assert not benched(round)
    for path in (f"rounds/{round.pk}/", f"lobbies/{mistake.pk}/"):
        assert owner_client.get(f"/leagues/crew/{path}").status_code == api.get(path).status_code == 200


def test_two_in_one_draft_are_refused_and_the_draft_stays(league, mode):
    players = crowd(league, 8)
    round = draft(mode, players)
    with pytest.raises(Conflict, match=f"Both are in round {round.pk}.*Discard it first"):
        merge_players(players[0], players[7], ACTOR)
    assert round.entries.count() == 8


def test_anonymising_leaves_no_trace_in_any_table_and_changes_no_rating(api, league, mode, players):
    busy_league(mode)
    account = add_member(league, "the_account")
    ana = update_player(players["Ana"], ACTOR, name="Anastasia", steam_id="76561198000000001", user=account)
    update_player(players["Bo"], Actor.of(account), name="Ana Lopez")
    teams = [
        {"players": ["Annie"], "rank": 1, "stats": {"Annie": {"goals": 1}}},
        {"players": ["Cy"], "rank": 2},
    ]
    headers = {"Idempotency-Key": "once", "On-Behalf-Of": "Annie"}
    game = api.post("games/", {"teams": teams}, headers=headers).json()
    api.patch(f"players/{ana.pk}/", {"discord_id": "223456789012345678"})
    uploads.add_upload(mode, ACTOR, "Ana.csv", sheet("Ana,Cy").encode())
    league.jobs.create(kind="any", key="k", status="failed", error="Anastasia is there twice.")
    before = ratings(mode)

    assert api.post(f"players/{ana.pk}/anonymise/").json()["name"] == "Former player 1"

    before["Former player 1"] = before.pop("Anastasia")
    assert ratings(mode) == before
    traces = re.compile(r"\bana\b(?! lopez)|anastasia|annie|the_account|23456789012345678|7656119", re.I)
    for model in apps.get_models():
        if model._meta.label != "league.User":
            assert not traces.search(repr(list(model._base_manager.values_list()))), model
    assert "Ana Lopez" in names(league)
    assert league.events.filter(subject_name="Ana Lopez").exists()
    again = api.post("games/", {"teams": teams}, headers={"Idempotency-Key": "once"})
    assert again.status_code == 409
    assert mode.games.first().pk == game["id"]
    assert anonymise_player(players["Cy"], ACTOR).name == "Former player 2"


def test_aliases(api, owner_client, players):
    ana = players["Ana"].pk
    assert api.post(f"players/{ana}/add-alias/", {"name": "Annie"}).json()["aliases"] == ["Annie"]
    assert api.post(f"players/{ana}/add-alias/", {"name": "bo"}).status_code == 409
    owner_client.post(f"/leagues/crew/players/{ana}/aliases/", {"alias": "A"})
    assert "Remove Annie" in owner_client.get(f"/leagues/crew/players/{ana}/edit/").text
    assert api.post(f"players/{ana}/remove-alias/", {"name": "annie"}).json()["aliases"] == ["A"]
