from dataclasses import replace
from datetime import timedelta
from itertools import combinations

import pytest
from django.db.models import F

from league.errors import Conflict, Refusal
from league.models import Player
from league.services.games import record_game
from league.services.leagues import update_mode
from league.services.players import create_player, delete_player, update_player, with_guests
from matchmaking.algorithms.association import Weights
from matchmaking.lobbies.changing import move_player
from matchmaking.lobbies.opening import open_lobbies
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.results import record_result
from matchmaking.models import Lobby, RoundEntry, Seat
from matchmaking.nights.queries import live_night
from matchmaking.nights.turns import turns_of
from matchmaking.rounds import editing as drafts
from matchmaking.rounds import publishing
from matchmaking.rounds.comparisons import comparison_of
from matchmaking.rounds.drawing import draw_draft
from matchmaking.rounds.ordering import find_leading, order_round
from matchmaking.rounds.publishing import cancel_round, publish_round
from matchmaking.rounds.shown import ShownRound
from matchmaking.wishes.services import add_wish, choose_roles
from ratings.queries.ladders import load_forecaster, official_ladder
from ratings.queries.profiles import profiles_of
from ratings.services.configuration import track_system
from tests.support.leagues import ACTOR, play, result, settle
from tests.support.rounds import benched, crowd, draft, lineups


def test_figures_follow_the_published_formula(league, mode):
    players = crowd(league, 21)
    shown = ShownRound(draft(mode, players, team_size=5))
    forecaster = load_forecaster(official_ladder(mode), [player.pk for player in players])
    means, gaps = forecaster.means(), []
    for lobby in shown.lobbies:
        ids = [[seat.id for seat in team.seats] for team in lobby.teams]
        ranked = [sorted(map(means.get, team), reverse=True) for team in ids]
        one, other = (0.35 * team[0] + 0.15 * sum(team[1:4]) + 0.2 * team[4] for team in ranked)
        gaps.append(abs(one - other))
        assert lobby.figures.sbgf == pytest.approx(gaps[-1], abs=1e-9)
        assert [team.chance for team in lobby.teams] == pytest.approx(forecaster.system.win_chances(ids))
    assert (len(gaps), len(shown.bench), shown.round.basis) == (2, 1, "rating")
    assert shown.figures.sbgmf == pytest.approx(max(gaps), abs=1e-9)


def test_the_papers_methods_are_matched_on_sbipr_and_fair_on_the_rating(league, mode):
    players = crowd(league, 8)
    update_mode(mode, ACTOR, stat_names=["kills", "deaths"])
    track_system(mode, ACTOR, "sbipr")
    for kills, (one, other) in enumerate(combinations(players[:7], 2)):
        game = result(one.name, other.name)
        teams = [
            replace(team, stats=({"kills": kills + side, "deaths": 5},))
            for side, team in enumerate(game.teams)
        ]
        record_game(mode, ACTOR, replace(game, teams=tuple(teams)))
    settle()
    round = draft(mode, players, method="bkpp")
    skills = dict(round.entries.values_list("player", "skill"))
    known = {player: profile.sbipr for player, profile in profiles_of(mode, skills).items()}
    assert round.basis == "sbipr"
    assert skills.pop(players[7].pk) in known.values()
    assert skills == known
    assert draft(mode, players, method="bkpp", by_rating=True).basis == "rating"
    assert draft(mode, [*players[:2], *crowd(league, 6, first=8)], method="bkpp").basis == "rating"
    chosen = [{}, {"by_rating": False}, {"mix_styles": True}]
    assert [draft(mode, players, **each).basis for each in chosen] == ["rating", "sbipr", "sbipr"]


def test_grade_pools_keep_grades_apart(league, mode):
    round = draft(mode, crowd(league, 30), team_size=1, graded=True)
    seated = set(round.entries.exclude(lobby=None).values_list("lobby", "grade"))
    assert len(seated) == len(dict(seated)) > 7 == len({grade for _, grade in seated})


def test_the_bench_goes_round_until_a_long_break(league, mode):
    players, sat = crowd(league, 6), []
    for _ in range(3):
        draft(mode, players, seed=9)
        round = draft(mode, players)
        mode.lobbies.filter(status="open").update(created_at=F("created_at") - timedelta(hours=4))
        publish_round(round, ACTOR)
        sat += benched(round)
    assert sorted(sat, key=str) == players
    cancel_round(round, ACTOR)
    assert turns_of(live_night(mode)).sat_out == {player.pk: 1 for player in sat[:4]}
    mode.nights.update(active_at=F("active_at") - timedelta(hours=7))
    assert not turns_of(live_night(mode)).sat_out


def test_the_next_round_has_fresh_teammates(league, mode):
    players, teams = [create_player(league, ACTOR, name) for name in "ABCD"], set()
    for _ in range(3):
        round = draft(mode, players)
        publish_round(round, ACTOR)
        record_result(round.turn.lobbies.get(), ACTOR, ranks=[1, 1])
        teams.update(map(frozenset, lineups(round)[0]))
    assert len(teams) == 6


def test_wishes_hold_and_roles_reach_the_lobbies(league, mode):
    players = crowd(league, 8)
    add_wish(mode, ACTOR, "together", [players[0], players[7]], must=True, tonight=True)
    add_wish(mode, ACTOR, "roles", quotas={"Keeper": 1}, must=True)
    for player in players[:4]:
        choose_roles(mode, ACTOR, player, ["Keeper"])
    round = draft(mode, players)
    publish_round(round, ACTOR)
    assert {"P00", "P07"} in [team for teams in lineups(round) for team in teams]
    assert len(set(Seat.objects.filter(role="Keeper").values_list("lobby", "team"))) == 4


def test_musts_in_conflict_are_named_and_leave_no_round(league, mode):
    players = crowd(league, 4)
    add_wish(mode, ACTOR, "apart", players[:3], must=True)
    job = order_round(mode, ACTOR, players, team_size=2)
    settle()
    job.refresh_from_db()
    assert "keep P00, P01 and P02 apart" in job.error
    assert not league.rounds.exists()
    assert not RoundEntry.objects.exists()


def test_a_party_larger_than_a_team_is_refused_at_once(league, mode):
    players = crowd(league, 7)
    add_wish(mode, ACTOR, "together", players[:3], must=True)
    with pytest.raises(Refusal, match="must stay together"), with_guests(league, ACTOR, ["Guest"]) as guests:
        order_round(mode, ACTOR, players + guests, team_size=2)
    assert (league.jobs.count(), league.players.count()) == (0, 7)


def test_a_job_that_runs_twice_makes_one_round(league, mode):
    round = draft(mode, crowd(league, 4))
    assert draw_draft(round.job, lambda share: None) == {"round": round.pk}
    assert RoundEntry.objects.count() == 4


def test_publishing_is_all_or_none_and_happens_once(league, mode, monkeypatch):
    round = draft(mode, crowd(league, 12))
    drafted = lineups(round)

    def fail_on_the_third(requests, actor):
        assert len(open_lobbies(requests[:2], actor)) == league.lobbies.count() == 2
        raise Conflict("No.")

    with monkeypatch.context() as patch:
        patch.setattr(publishing, "open_lobbies", fail_on_the_third)
        with pytest.raises(Conflict):
            publish_round(round, ACTOR)
    assert not league.lobbies.exists()
    publish_round(round, ACTOR)
    publish_round(round, ACTOR)
    assert league.lobbies.filter(turn__round=round).count() == league.lobbies.count() == 3
    assert lineups(round) == drafted
    with pytest.raises(Conflict, match="is published"):
        drafts.swap_players(round, ACTOR, *league.players.all()[:2])


def test_a_swap_marks_only_its_own_lobbies(league, mode):
    round = draft(mode, crowd(league, 9))
    resting, playing = benched(round)[0], Player.objects.get(pk=ShownRound(round).lobbies[1].seats[0].id)
    drafts.swap_players(round, ACTOR, resting, playing)
    publish_round(round, ACTOR)
    assert benched(round) == [playing]
    assert [lobby.origin for lobby in round.turn.lobbies.order_by("number")] == [
        Lobby.Origin.BALANCED,
        Lobby.Origin.EDITED,
    ]


def test_a_lobby_can_be_split_for_the_odds(league, mode):
    players = crowd(league, 14)
    update_player(players[0], ACTOR, first_guess=0)
    settle()
    round = draft(mode, players, team_size=7, method="random")
    before = ShownRound(round).lobbies[0]
    drafts.even_the_odds(round, ACTOR, 1)
    after, ids = ShownRound(round).lobbies[0], {player.pk for player in players}
    system = load_forecaster(official_ladder(mode), ids).system
    best = min(
        max(system.win_chances([team, [*ids - set(team)]]))
        for team in combinations(ids, 7)
        if min(ids) in team
    )
    assert after.best_chance == pytest.approx(best, abs=1e-4)
    assert after.best_chance < before.best_chance


def test_a_method_from_the_comparison_gives_the_figures_that_it_showed(league, mode):
    round = draft(mode, crowd(league, 13))
    with pytest.raises(Conflict, match="Compare"):
        drafts.use_method(round, ACTOR, "random")
    drafts.request_comparison(round, ACTOR)
    settle()
    figures = {row["method"]: row["figures"] for row in comparison_of(round).result}
    assert figures["fair"]["sbgmf"] == pytest.approx(ShownRound(round).figures.sbgmf)
    drafts.use_method(round, ACTOR, "random")
    assert ShownRound(round).figures.spread == pytest.approx(figures["random"]["spread"])
    assert figures["fair"]["spread"] < figures["random"]["spread"]


def test_a_lobby_changed_after_publishing_shows_its_real_teams(league, mode):
    round = draft(mode, crowd(league, 8))
    publish_round(round, ACTOR)
    lobby = round.turn.lobbies.get(number=1)
    move_player(lobby, ACTOR, lineup_of(lobby)[0][0], 2)
    first, second = ShownRound(round).lobbies
    assert ([len(team.seats) for team in first.teams], first.figures) == ([1, 3], None)
    assert second.figures


def test_a_draft_outlives_a_removed_player(league, mode):
    round = draft(mode, crowd(league, 4), team_size=1)
    delete_player(Player.objects.get(name="P00"), ACTOR)
    drafts.request_comparison(round, ACTOR)
    settle()
    assert "merged or removed" in comparison_of(round).error
    publish_round(round, ACTOR)
    assert (league.lobbies.count(), len(benched(round))) == (1, 1)


def test_leaders_get_the_least_total_of_a_matrix(league, mode):
    players = crowd(league, 6)
    # Left to choose first, P02 and P03 would fill P00's team, at a total of 20.
    matrix = [[1, 1, 2, 2], [2, 2, 9, 9]]
    round = draft(
        mode, players, team_size=None, leading=find_leading(league, leaders=["P00", "P01"], matrix=matrix)
    )
    assert sorted(map(sorted, lineups(round)[0])) == [["P00", "P04", "P05"], ["P01", "P02", "P03"]]
    drafts.request_comparison(round, ACTOR)
    settle()
    degrees = {row["method"]: row["figures"]["mean_degree"] for row in comparison_of(round).result}
    assert (degrees["lom"], degrees["m2l"], degrees["l2m"]) == (8 / 4, 20 / 4, 20 / 4)


@pytest.mark.parametrize(
    ("weights", "mate"), [(Weights(1, 0, 0), "P01"), (Weights(0, 1, 0), "P02"), (Weights(0, 0, 1), "P01")]
)
def test_each_weight_draws_members_to_leaders(league, mode, weights, mate):
    players = crowd(league, 4)
    play(mode, "P00 P02", "P01 P03", rated=False)
    leading = find_leading(league, leaders=["P00", "P03"], weights=weights, preferences={"P02": ["P03"]})
    assert {"P00", mate} in lineups(draft(mode, players, leading=leading))[0]


@pytest.mark.parametrize("headcount", [10, 20, 40])
def test_leaders_teams_are_even_by_default(league, mode, headcount):
    players = [
        create_player(league, ACTOR, f"P{n:02}", first_guess=5 * (n / headcount) ** 1.2 - 2.5)
        for n in range(headcount)
    ]
    leaders = ["P00", "P09"] if headcount == 10 else [f"P{n:02}" for n in range(0, headcount, headcount // 4)]

    def drawn(**options):
        leading = find_leading(league, leaders=leaders, **options)
        return ShownRound(draft(mode, players, team_size=None, leading=leading)).lobbies

    assert max(lobby.best_chance for lobby in drawn(even=False)) > 0.8
    for lobby in drawn():
        assert lobby.best_chance < 0.55
        assert [sum(seat.leads for seat in team.seats) for team in lobby.teams] == [1, 1]


def test_a_leaders_group_can_be_a_lobby(league, mode):
    players = crowd(league, 13)
    leading = find_leading(league, leaders=["P00", "P04", "P08"], split=True)
    shown = ShownRound(draft(mode, players, team_size=None, leading=leading))
    assert [[len(team.seats) for team in lobby.teams] for lobby in shown.lobbies] == [[2, 2]] * 3
    assert [sum(seat.leads for seat in lobby.seats) for lobby in shown.lobbies] == [1, 1, 1]
    assert len(shown.bench) == 1
