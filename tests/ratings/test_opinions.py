import json
import random
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from evenside.tidying.anonymising import anonymise_player
from evenside.tidying.merging import merge_players
from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import restore_league
from evenside.transfer.archive.writing import archive_of
from league.actors import Actor
from league.models import Role
from league.queries.leagues import find_mode
from league.services.claims import put_out
from league.services.games import void_game
from league.services.players import create_player, delete_player, update_player
from league.services.seasons import create_season
from matchmaking.honours.votes import vote_for_best
from matchmaking.nights.services import end_night
from ratings.models import Opinion, PendingChange, RatedGame
from ratings.queries.comparison import compare_systems
from ratings.queries.consensus import consensus_of
from ratings.queries.ladders import official_ladder
from ratings.queries.leaderboard import leaderboard, replayed_leaderboard
from ratings.queries.opinions import newcomers_for, opinions_by
from ratings.queries.verification import differences
from ratings.services import checkpoints
from ratings.services.opinions import clear_opinions, give_opinion, pass_on_opinion, withdraw_opinion
from ratings.systems.joint import roster, system
from tests.support.leagues import ACTOR, NAMES, add_history, play, settle
from tests.support.nights import begin, play_next
from tests.support.opinions import TRUE_ORDER, as_player, means, opine


def forecasts(mode):
    return list(RatedGame.objects.filter(ladder__mode=mode).order_by("id").values_list("chances", "teams"))


def test_a_new_league_is_rated_by_its_opinions_once_there_are_several(mode, players):
    opine(mode, NAMES[:2])
    assert set(means(mode).values()) == {1500}
    opine(mode, NAMES[2:6])
    assert list(means(mode)) == TRUE_ORDER
    assert differences(mode.league) == []


def test_they_count_from_then_on_and_change_no_earlier_forecast(mode, clock):
    add_history(mode, 30)
    play(mode, "Ana Bo", "Cy Di", played_at=timezone.now() + timedelta(minutes=4))
    ratings, earlier = means(mode), forecasts(mode)
    opine(mode, NAMES[:6])
    told = means(mode)
    assert told != ratings
    assert {row.name: row.mean for row in replayed_leaderboard(mode, "joint").rows} == pytest.approx(told)
    clock.shift(timedelta(minutes=5))
    game = play(mode, "Ana Hana", "Bo Gus")
    opine(mode, NAMES[:6], NAMES)
    settle()
    assert forecasts(mode)[:31] == earlier
    ana = mode.league.players.get(name="Ana")
    assert official_ladder(mode).rated_games.get(game=game).changes[ana.pk].mean_before == told["Ana"]
    assert differences(mode.league) == []


@pytest.mark.parametrize("seed", range(2))
def test_ratings_equal_a_replay_whatever_comes_between_opinions(mode, players, clock, monkeypatch, seed):
    monkeypatch.setattr(checkpoints, "SPACING", 5)
    for module in (roster, system):
        monkeypatch.setattr(module, "MOST_ACTIVE", 6)
    monkeypatch.setattr(roster, "ACTIVE_AFTER_CLEARING", 4)
    rng, league, games = random.Random(seed), mode.league, []
    mode.ladders.create(system="trueskill")
    today = league.today()
    for start in (-10, 6):
        days = {"starts_on": today + timedelta(start), "ends_on": today + timedelta(start + 13)}
        create_season(league, ACTOR, name=f"From {start}", widening=0.3, **days)
    update_player(players["Hana"], ACTOR, first_guess=1.0)
    for _ in range(45):
        clock.shift(timedelta(hours=rng.choice([0, 1, 30])))
        names, step = rng.sample(NAMES, 8), rng.random()
        if step < 0.5:
            when = rng.choice([None, None, league.today(), timezone.now() - timedelta(days=2)])
            games.append(play(mode, " ".join(names[:2]), " ".join(names[2:4]), played_at=when))
        elif step < 0.75:
            opine(mode, names[:3], rng.sample(NAMES, 7))
        elif step < 0.88:
            give_opinion(mode, ACTOR, [[players[name]] for name in names[:4]], at_once=True)
        elif step < 0.92:
            clear_opinions(mode, ACTOR)
        elif games:
            void_game(games.pop(rng.randrange(len(games))), ACTOR)
        if rng.random() < 0.7:
            settle("ratings")
            assert differences(league) == []
    assert mode.consensus.exists()


def test_an_ended_season_keeps_its_ratings(mode, players, clock):
    today = mode.league.today()
    season = create_season(mode.league, ACTOR, name="Autumn", starts_on=today - timedelta(9), ends_on=today)
    play(mode, "Ana Bo", "Gus Hana")
    all_time = means(mode)
    closing = [(row.name, row.rating) for row in leaderboard(mode, season=season).rows]
    clock.shift(timedelta(days=2))
    opine(mode, NAMES[:6])
    assert means(mode)["Ana"] < all_time["Ana"]
    assert [(row.name, row.rating) for row in leaderboard(mode, season=season).rows] == closing


def test_the_comparison_of_systems_hears_them_too(mode, players, clock):
    opine(mode, NAMES[:6])
    clock.shift(timedelta(days=30))
    add_history(mode, 12, start=timezone.now() - timedelta(days=1))
    told = compare_systems(mode)
    mode.consensus.all().delete()
    assert compare_systems(mode) != told


def test_clearing_gives_back_the_ratings_of_the_games_alone(mode):
    add_history(mode, 60)
    plain = means(mode)
    opine(mode, NAMES[:6], NAMES)
    assert means(mode) != pytest.approx(plain, abs=5)
    clear_opinions(mode, ACTOR)
    assert means(mode) == pytest.approx(plain, abs=10)
    assert not Opinion.objects.exists()


def test_an_archive_has_the_consensus_and_no_opinion_and_a_new_one_does_not_displace_it(mode):
    add_history(mode, 20)
    opine(mode, NAMES[:7])
    ratings = means(mode)
    with archive_of(mode.league) as file:
        data = file.read()
    tables = {table["name"]: table for table in json.loads(data)["tables"]}
    assert tables["consensus"]["fields"] == ["id", "mode", "player", "at", "day", "score"]
    assert not any("opinion" in name for name in tables)
    copy = find_mode(restore_league(ACTOR, read_archive(data), "copy"))
    assert means(copy) == pytest.approx(ratings)
    named = {player.name: player for player in copy.league.players.all()}
    give_opinion(copy, ACTOR, [[named[name]] for name in NAMES], at_once=True)
    scores = consensus_of(copy)
    assert scores[named["Hana"].pk] > 0.5 > -0.5 > scores[named["Ana"].pk]


def test_a_merge_keeps_the_later_opinion_and_nobodys_view_of_themselves(mode, players, clock):
    add_history(mode, 10)
    twin = create_player(mode.league, ACTOR, "Annie")
    opine(mode, NAMES[:6], ["Annie", *TRUE_ORDER[:-1]])
    clock.shift(60)
    opine(mode, ["Annie"], NAMES)
    settle()
    ana = merge_players(twin, players["Ana"], ACTOR)
    assert means(mode) and differences(mode.league) == []
    assert consensus_of(mode)[ana.pk] > 1
    opine(mode, NAMES[1:4], NAMES)
    [own] = opinions_by(mode, as_player(ana))
    assert own.counted["players"] and ana.pk not in own.counted["players"]
    assert own.placed[-1] == players["Hana"].pk
    assert not any(twin.pk in opinion.placed for opinion in Opinion.objects.all())


def test_a_stray_duplicate_that_was_placed_last_does_not_drag_down_the_kept_player(mode, players):
    twin = create_player(mode.league, ACTOR, "Hanna")
    opine(mode, NAMES[:3])
    opine(mode, NAMES[3:6], [*TRUE_ORDER, "Hanna"])
    best = consensus_of(mode)[players["Hana"].pk]
    hana = merge_players(twin, players["Hana"], ACTOR)
    assert (next(iter(means(mode))), consensus_of(mode)[hana.pk]) == ("Hana", best)
    for opinion in Opinion.objects.all():
        assert (opinion.placed[0], opinion.placed.count(hana.pk)) == (hana.pk, 1)


def test_an_open_opinion_that_is_made_secret_stops_counting_alone(mode, players):
    order = [[players[name]] for name in TRUE_ORDER]
    give_opinion(mode, ACTOR, order, at_once=True)
    give_opinion(mode, ACTOR, order)
    assert consensus_of(mode) == {}


def test_a_withdrawal_that_leaves_too_few_ends_the_consensus_and_a_deletion_does_not(mode, players):
    opine(mode, NAMES[:3])
    whole = consensus_of(mode)
    anonymise_player(players["Ana"], ACTOR)
    assert consensus_of(mode) == whole != {}
    withdraw_opinion(mode, as_player(players["Bo"]))
    assert (consensus_of(mode), set(means(mode).values())) == ({}, {1500})


@pytest.mark.parametrize("way", ["is put out", "is anonymised", "is merged"])
def test_an_organizer_cannot_read_a_deleted_opinion_by_having_the_consensus_worked_out(mode, players, way):
    twin = create_player(mode.league, ACTOR, "Annie")
    opine(mode, NAMES[3:])
    opine(mode, ["Annie"], NAMES)
    opine(mode, ["Ana"], NAMES)
    opine(mode, ["Bo"], NAMES)
    before = consensus_of(mode)
    if way == "is merged":
        merge_players(twin, players["Ana"], ACTOR)
    else:
        (put_out if way == "is put out" else anonymise_player)(twin, ACTOR)
    assert consensus_of(mode) == before
    give_opinion(mode, ACTOR, [[players[name]] for name in NAMES], at_once=True)
    withdraw_opinion(mode, ACTOR)
    assert consensus_of(mode) == pytest.approx(before)
    opine(mode, NAMES[2:], NAMES)
    assert not Opinion.objects.filter(kind=Opinion.Kind.LEFT).exists()


def test_withdrawing_and_giving_the_same_again_loses_nothing(mode, players):
    opine(mode, NAMES[:4], NAMES[:4])
    whole = consensus_of(mode)
    withdraw_opinion(mode, as_player(players["Di"]))
    assert len(consensus_of(mode)) == 1
    opine(mode, ["Di"], NAMES[:4])
    assert consensus_of(mode) == whole


def test_an_organizer_who_turns_out_to_be_a_player_has_not_placed_themselves(mode, players, owner):
    give_opinion(mode, Actor("Owner", Role.OWNER, user=owner), [[players[n]] for n in NAMES], at_once=True)
    update_player(players["Ana"], ACTOR, user=owner)
    opine(mode, ["Bo"])
    assert players["Ana"].pk not in consensus_of(mode)


@pytest.mark.parametrize("leave", [anonymise_player, put_out])
def test_whoever_leaves_takes_their_opinion_and_no_rating_shows_it(mode, players, leave):
    add_history(mode, 10)
    opine(mode, NAMES[:6])
    ratings = list(means(mode).values())
    leave(players["Ana"], ACTOR)
    assert list(means(mode).values()) == ratings
    assert Opinion.objects.filter(author=players["Ana"]).count() == 0 < Opinion.objects.count()
    is_placed = any(players["Ana"].pk in opinion.placed for opinion in Opinion.objects.all())
    assert is_placed == (leave is put_out)


def test_removing_the_only_players_placed_leaves_ratings_a_replay(mode):
    add_history(mode, 10)
    plain, two = means(mode), [create_player(mode.league, ACTOR, name) for name in ("Yan", "Zed")]
    give_opinion(mode, ACTOR, [two[:1], two[1:]], at_once=True)
    settle()
    for player in two:
        delete_player(player, ACTOR)
    assert (means(mode), differences(mode.league)) == (pytest.approx(plain), [])


def test_votes_count_once_when_they_have_closed(mode, players, clock):
    night = begin(mode, NAMES)
    play_next(night)
    for name in NAMES[:5]:
        vote_for_best(night, players[name], players["Hana"])
    end_night(night, ACTOR)
    before = means(mode)
    assert not mode.consensus.exists()
    clock.shift(timedelta(hours=49))
    assert means(mode)["Hana"] > before["Hana"] + 30
    rows = mode.consensus.count()
    clock.shift(timedelta(hours=49))
    settle()
    assert (mode.consensus.count(), differences(mode.league)) == (rows, [])


def test_regulars_who_met_a_newcomer_are_asked_after_that_night_and_once(mode, players, clock):
    def asked(name):
        settle()
        given = opinions_by(mode, as_player(players[name]))
        return [each.name for each in newcomers_for(mode, players[name], given[0] if given else None)]

    play(mode, "Ana Bo Cy", "Di Eli Fay")
    clock.shift(timedelta(days=7))
    assert asked("Ana") == []
    opine(mode, ["Ana", "Bo"], NAMES[:6])
    play(mode, "Ana Bo", "Cy Gus")
    assert asked("Ana") == []
    clock.shift(timedelta(hours=12))
    assert [asked(name) for name in ("Ana", "Bo", "Cy", "Di", "Gus")] == [["Gus"]] * 3 + [[], []]
    opine(mode, ["Ana"], NAMES[:7])
    pass_on_opinion(mode, as_player(players["Bo"]))
    assert [asked(name) for name in ("Ana", "Bo", "Cy")] == [[], [], ["Gus"]]


def test_the_upgrade_replays_only_where_players_were_given_a_start(mode, players):
    upgrade = import_module("ratings.migrations.0006_opinions").replay_started_players
    settle()
    upgrade(apps, None)
    assert not PendingChange.objects.exists()
    mode.league.players.update(first_guess=1)
    upgrade(apps, None)
    assert PendingChange.objects.get().ladder.system == "joint"
