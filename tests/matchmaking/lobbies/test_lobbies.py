from itertools import combinations

import pytest
from django.db import connection

from league.errors import Refusal
from league.services.players import create_player
from matchmaking.algorithms.puzzle import edge
from matchmaking.algorithms.wishes import Together
from matchmaking.lobbies import making as lobbies
from matchmaking.lobbies.changing import move_player, substitute
from matchmaking.lobbies.queries import lineup_of
from matchmaking.models import Lobby, Night
from matchmaking.nights.queries import last_players
from matchmaking.wishes import services as wishes
from ratings.queries.ladders import load_forecaster, official_ladder
from ratings.sbipr.team import sbatr
from ratings.services.configuration import update_rating_settings
from ratings.systems.transfer import eased_mean
from tests.support.leagues import ACTOR, NAMES, add_history, settle
from tests.support.lobbies import create_lobby
from tests.support.nights import bench_of, teams_of, together


@pytest.fixture
def rated(mode, players):
    add_history(mode, 40)


def forecaster_of(mode):
    return load_forecaster(official_ladder(mode), list(mode.league.players.values_list("pk", flat=True)))


def halves(lobby):
    ids = {player for team in lineup_of(lobby) for player in team}
    return [[list(half), list(ids - set(half))] for half in combinations(ids, len(ids) // 2)]


def use_system(mode, system):
    update_rating_settings(mode, ACTOR, official_system=system)
    settle()


def test_a_plain_lobby_is_the_fairest_split_and_begins_no_night(mode, rated):
    lobby, chances = create_lobby(mode, ACTOR, NAMES), forecaster_of(mode).system.win_chances
    assert edge(lobby.chances) == pytest.approx(
        min(edge(chances(split)) for split in halves(lobby)), abs=1e-4
    )
    assert lobby.proven and lobby.matched_on == ""
    assert edge(lobby.best_chances) == pytest.approx(edge(lobby.chances))
    assert edge(lobby.random_chances) > edge(lobby.chances)
    assert not Night.objects.exists()


@pytest.mark.parametrize(
    ("headcount", "shape", "sizes", "benched"),
    [
        (7, {}, [4, 3], 0),
        (7, {"equal": True}, [3, 3], 1),
        (8, {"teams": 3}, [3, 3, 2], 0),
        (8, {"teams": 3, "sizes": [2]}, [2, 2, 2], 2),
        (8, {"sizes": [2, 5]}, [2, 5], 1),
        (4, {"teams": 4}, [1, 1, 1, 1], 0),
    ],
)
def test_shapes(mode, players, headcount, shape, sizes, benched):
    lobby = create_lobby(mode, ACTOR, NAMES[:headcount], **shape)
    assert (list(map(len, teams_of(lobby))), len(bench_of(lobby))) == (sizes, benched)
    assert last_players(mode) == {players[name].pk for name in NAMES[:headcount]}


@pytest.mark.parametrize(
    ("names", "shape", "code"),
    [
        (["Zed"], {}, "too_few_players"),
        (["Zed", "zed"], {}, "duplicate_player"),
        (["Zed", "Ana", "Bo"], {"sizes": [2]}, "too_few_players"),
        (["Zed", "Ana"], {"sizes": [0, 2]}, "bad_teams"),
        (["Zed", "Ana"], {"teams": 10**30}, "bad_teams"),
        ([f"Guest {number}" for number in range(257)], {}, "game_too_large"),
    ],
)
def test_a_refusal_leaves_no_guest_behind(mode, players, names, shape, code):
    with pytest.raises(Refusal) as refused:
        create_lobby(mode, ACTOR, names, create_guests=True, **shape)
    assert refused.value.code == code
    assert mode.league.players.count() == len(NAMES) and not Lobby.objects.exists()


def test_the_search_runs_outside_any_transaction(mode, players, monkeypatch):
    depths, search = [], lobbies.propose
    monkeypatch.setattr(
        lobbies, "propose", lambda request: depths.append(len(connection.atomic_blocks)) or search(request)
    )
    create_lobby(mode, ACTOR, NAMES)
    assert depths == [len(connection.atomic_blocks)]


@pytest.mark.parametrize("way", ["sbipr", "rule"])
def test_sbatr(mode, rated, way):
    use_system(mode, "sbipr") if way == "sbipr" else wishes.set_rules(mode, ACTOR, objective="sbatr")
    lobby, forecaster = create_lobby(mode, ACTOR, NAMES), forecaster_of(mode)
    means = forecaster.means()

    def gap(split):
        return abs(sbatr(map(means.get, split[0])) - sbatr(map(means.get, split[1])))

    assert gap(lineup_of(lobby)) == pytest.approx(min(map(gap, halves(lobby))))
    assert max(map(gap, halves(lobby))) > 1
    assert (lobby.matched_on == "sbatr") == (way == "rule")
    assert lobby.chances == forecaster.system.win_chances(lineup_of(lobby))


@pytest.mark.parametrize("system", ["joint", "trueskill", "sbipr"])
def test_a_newcomer_is_eased_in_and_variety_does_not_undo_it(mode, rated, system):
    use_system(mode, system)
    wishes.set_rules(mode, ACTOR, ease_newcomers=True, tolerance=0.01)
    newcomer = create_player(mode.league, ACTOR, "Zed")
    lobby = create_lobby(mode, ACTOR, [*NAMES[1:], "Zed"], variety=True)
    forecaster = forecaster_of(mode)
    eased = {
        player: eased_mean(forecaster.system, player, games) for player, games in forecaster.games.items()
    }
    strength = sbatr if system == "sbipr" else sum

    def gap(split):
        return abs(strength(map(eased.get, split[0])) - strength(map(eased.get, split[1])))

    assert gap(lineup_of(lobby)) == pytest.approx(min(map(gap, halves(lobby))))
    assert lobby.matched_on == "eased"
    assert lobby.chances == pytest.approx(forecaster.system.win_chances(lineup_of(lobby)))
    assert lobby.chances[newcomer.seats.get().team - 1] > 0.5


def test_a_hand_edit_that_breaks_a_must_says_so(mode, players):
    party = Together((players["Ana"].pk, players["Bo"].pk), must=True)
    lobby = create_lobby(mode, ACTOR, NAMES, wishes=[party])
    assert together(lobby, "Ana", "Bo") and lobby.broken_wishes == []
    move_player(lobby, ACTOR, players["Ana"].pk, 3 - players["Ana"].seats.get().team)
    assert lobby.origin == "edited"
    assert lobby.broken_wishes == [{"kind": "together", "players": list(party.players), "must": True}]


def test_a_substitution_offers_the_fewest_moves_that_restore_balance(mode, rated, players):
    create_player(mode.league, ACTOR, "Ace", first_guess=2)
    lobby = create_lobby(mode, ACTOR, NAMES)
    before = teams_of(lobby)
    substitute(lobby, ACTOR, players["Ana"], mode.league.players.get(name="Ace"), to_bench=True)
    assert teams_of(lobby) == [{"Ace" if name == "Ana" else name for name in team} for team in before]
    assert bench_of(lobby) == {"Ana"}

    chances, blue = forecaster_of(mode).system.win_chances, set(lineup_of(lobby)[0])
    fair = [split for split in halves(lobby) if edge(chances(split)) <= edge(lobby.best_chances) + 0.02]
    offered = lobby.proposals[0]["teams"]
    assert len(blue - set(offered[0])) == min(len(blue - set(split[0])) for split in fair) > 0
    assert edge(chances(offered)) <= edge(lobby.best_chances) + 0.02 < edge(lobby.chances)


def test_a_player_may_leave_or_join_alone(mode, players):
    lobby = create_lobby(mode, ACTOR, NAMES[:4])
    substitute(lobby, ACTOR, players["Ana"], None)
    assert sorted(map(len, teams_of(lobby))) == [1, 2]
    substitute(lobby, ACTOR, None, players["Hana"])
    assert list(map(len, teams_of(lobby))) == [2, 2]
    for leaving, joining, code in [
        (None, None, "no_substitute"),
        ("Ana", "Gus", "not_playing"),
        ("Bo", "Cy", "duplicate_player"),
    ]:
        with pytest.raises(Refusal) as refused:
            substitute(lobby, ACTOR, players.get(leaving), players.get(joining))
        assert refused.value.code == code
