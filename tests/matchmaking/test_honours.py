from datetime import date, timedelta

import pytest

from evenside.presenters.honours import season_lines
from evenside.presenters.recaps import recap_text
from evenside.tidying.merging import merge_players
from evenside.transfer import importing
from league.errors import Refusal
from league.results import GameResult, TeamResult
from league.services.games import record_game, void_game
from league.services.leagues import create_mode, update_league, update_mode
from league.services.seasons import create_season, end_season, update_season
from matchmaking.honours import crowning
from matchmaking.honours.queries import awards_of, honours_of, rolls
from matchmaking.honours.votes import Ballot, vote_for_best
from matchmaking.nights.recaps import recap
from matchmaking.nights.services import end_night
from matchmaking.sign_ups.answers import sign_up
from ratings.queries.leaderboard import leaderboard
from ratings.services.table_rules import set_table_rules
from tests.evenside.imports.helpers import bring, dated
from tests.support.leagues import ACTOR, play, settle
from tests.support.nights import begin, play_next
from tests.support.sign_ups import plan


def lines(league):
    settle()
    return list(season_lines(rolls(honours_of(league)), str))


def news(league):
    settle()
    return [event.action for event in league.events.filter(action__endswith="crowned").order_by("pk")]


@pytest.fixture
def season(league):
    today = league.today()
    return create_season(
        league, ACTOR, name="Autumn", starts_on=today - timedelta(days=30), ends_on=today + timedelta(days=9)
    )


def test_a_season_ends_with_its_honours(league, mode, players, season):
    def game(days_ago, winners, losers, **goals):
        teams = (
            TeamResult(
                tuple(names), rank, stats=tuple({"assists": 9, "goals": goals.get(name, 0)} for name in names)
            )
            for rank, names in enumerate((winners.split(), losers.split()), 1)
        )
        record_game(mode, ACTOR, GameResult(tuple(teams), league.today() - timedelta(days=days_ago)))

    for _ in range(4):
        game(40, "Ana Di", "Bo Cy")
    for days_ago in (9, 9, 8, 8):
        game(days_ago, "Ana Bo", "Cy Di", Cy=2, Bo=1)
    game(7, "Ana Cy", "Bo Eli")
    game(7, "Ana Eli", "Di Fay")
    game(6, "Fay Gus", "Di Eli", Gus=7)
    game(5, "Fay Gus", "Di Eli")
    assert lines(league) == []
    end_season(season, ACTOR)
    champion, scorer, improved, pair, nights = lines(league)
    assert (champion, scorer) == ("Champion: Ana (18 points)", "Top scorer: Cy (8 goals)")
    [ana] = (row for row in leaderboard(mode, season=season).rows if row.name == "Ana")
    assert improved == f"Most improved: Ana (rating up {ana.gain:.0f})"
    assert (pair, nights) == ("Best pair: Ana & Bo (won 4 of 4)", "Most nights: Di (5 nights)")
    assert [award.honour.kind for award in awards_of(players["Bo"])] == ["best_pair"]


def test_a_newcomer_finding_their_level_has_not_improved(league, mode, season):
    for winner, loser in [("Ana", "Bo"), ("Bo", "Ana")] * 5:
        play(mode, winner, loser, played_at=season.starts_on - timedelta(days=1))
    for winner, loser in [("Bo", "Ana")] * 5 + [("New", "Zed")] * 9:
        play(mode, winner, loser)
    end_season(season, ACTOR)
    assert lines(league)[1].startswith("Most improved: Bo")
    assert max(leaderboard(mode, season=season).rows, key=lambda row: row.gain).name == "New"


def test_honours_follow_corrections_and_are_announced_once(league, mode, season, clock):
    first = play(mode, "Ana", "Bo")
    play(mode, "Cy", "Bo")
    clock.shift(timedelta(days=10))
    assert (lines(league), news(league)) == (["Joint champions: Ana and Cy (3 points)"], ["season.crowned"])
    play(mode, "Bo", "Ana")
    set_table_rules(mode, ACTOR, rank_by="scored")
    assert (lines(league), news(league)) == (["Joint champions: Ana and Cy (3 points)"], ["season.crowned"])
    void_game(first, ACTOR)
    assert (lines(league), news(league)[1:]) == (["Champion: Cy (3 points)"], ["season.recrowned"])

    update_season(season, ACTOR, ends_on=league.today() + timedelta(days=1))
    assert (lines(league), season.honours.count()) == ([], 0)
    clock.shift(timedelta(days=2))
    assert news(league)[2:] == ["season.crowned"]
    update_season(season, ACTOR, ends_on=date.max)
    assert (lines(league), season.honours.count()) == ([], 0)


def test_a_change_while_they_are_worked_out_is_not_missed(league, mode, season, monkeypatch):
    game, earned = play(mode, "Ana", "Bo"), crowning._earned
    play(mode, "Cy", "Bo")
    end_season(season, ACTOR)

    def overtaken(season):
        honours = earned(season)
        void_game(game, ACTOR)
        settle("ratings")
        return honours

    monkeypatch.setattr(crowning, "_earned", overtaken)
    assert (lines(league), news(league)) == (["Champion: Cy (3 points)"], ["season.crowned"])


def test_history_is_crowned_without_news_and_a_league_of_titles_overall_too(league, mode):
    create_season(league, ACTOR, name="2025", starts_on=date(2025, 1, 1), ends_on=date(2025, 12, 31))
    side = create_mode(league, ACTOR, "Azul")
    for where, winner in ((mode, "Ana"), (mode, "Ana"), (mode, "Bo"), (side, "Bo"), (side, "Bo")):
        play(where, winner, "Cy", played_at=date(2025, 5, 5))
    assert len(lines(league)) == 2
    update_league(league, ACTOR, has_titles=True)
    expected = [
        "Champion: Bo (9 points)",
        "Main · Champion: Ana (6 points)",
        "Azul · Champion: Bo (6 points)",
    ]
    assert (lines(league), news(league)) == (expected, [])


def test_players_vote_for_the_nights_best(league, mode, players, season, clock):
    night = begin(mode, ["Ana", "Bo", "Cy", "Di"])

    def vote(voter, choice):
        vote_for_best(night, players[voter], players[choice])

    with pytest.raises(Refusal, match="Only those who played"):
        vote("Ana", "Bo")
    play_next(night)
    for voter, choice in (("Ana", "Ana"), ("Ana", "Eli"), ("Eli", "Ana")):
        with pytest.raises(Refusal):
            vote(voter, choice)
    for voter, choice in (("Ana", "Cy"), ("Ana", "Bo"), ("Cy", "Bo"), ("Bo", "Cy")):
        vote(voter, choice)
    assert (len(Ballot(night).choices), Ballot(night).winners) == (3, {})
    end_season(season, ACTOR)
    assert not lines(league)[-1].startswith("Players' player")
    night = end_night(night, ACTOR)
    assert "Voted best player so far: Bo\n" in recap_text(recap(night), "link")
    assert lines(league)[-1] == "Players' player: Bo (best player of 1 night)"
    vote("Di", "Cy")
    assert lines(league)[-1] == "Players' player: Bo and Cy (best player of 1 night)"
    logged = league.events.filter(action="night.voted")
    assert [(event.actor, event.player, event.after) for event in logged] == [("A player", None, {})] * 4
    clock.shift(timedelta(hours=49))
    with pytest.raises(Refusal, match="closes two days after"):
        vote("Di", "Bo")


def test_a_vote_for_ones_own_duplicate_does_not_survive_a_merge(league, mode, players):
    night = begin(mode, ["Ana", "Bo", "Cy", "Di"])
    play(mode, "Ana", "Bo")
    play(mode, "Cy", "Di")
    vote_for_best(night, players["Ana"], players["Cy"])
    vote_for_best(night, players["Bo"], players["Cy"])
    night = end_night(night, ACTOR)
    merge_players(players["Cy"], players["Ana"], ACTOR)
    assert Ballot(night).choices == {players["Bo"].pk: players["Ana"].pk}


def test_an_evening_of_many_titles_has_a_table_though_nobody_makes_teams(league, mode, players, clock):
    update_league(league, ACTOR, has_titles=True)
    night, azul = plan(mode, days=1), create_mode(league, ACTOR, "Azul")
    sign_up(night, ACTOR, [players[name] for name in ("Ana", "Bo", "Cy")])
    play(azul, "Ana", "Bo")
    clock.move_to(night.starts_at + timedelta(minutes=30))
    play(azul, "Gus", "Hana")
    settle()
    assert league.nights.get().is_planned
    play(azul, "Bo", "Ana", "Cy")
    settle()
    play(mode, "Bo", "Cy")
    night = league.nights.get()
    assert night.is_live and Ballot(night).is_open
    table = recap(night).table
    assert table.is_overall and [(row.name, row.totals.points) for row in table.rows] == [
        ("Bo", 6),
        ("Ana", 0),
        ("Cy", 0),
    ]


def test_undoing_an_import_removes_the_players_that_it_crowned(league, mode):
    create_season(league, ACTOR, name="2025", starts_on=date(2025, 1, 1), ends_on=date(2025, 12, 31))
    bring(mode, dated("2025-03-01,Ana,Bo", "2025-03-02,Ana,Cy"))
    assert lines(league)[0] == "Champion: Ana (6 points)"
    importing.undo(mode.imports.get(), ACTOR)
    assert (lines(league), league.players.count()) == ([], 0)


def test_the_top_scorer_follows_the_order_of_the_stats(league, mode, players, season):
    teams = (
        TeamResult(("Ana",), 1, stats=({"fouls": 1, "tries": 5},)),
        TeamResult(("Bo",), 2, stats=({"fouls": 4},)),
    )
    record_game(mode, ACTOR, GameResult(teams))
    end_season(season, ACTOR)
    assert lines(league)[1] == "Top scorer: Bo (4 fouls)"
    update_mode(mode, ACTOR, stat_names=["tries", "fouls"])
    assert lines(league)[1] == "Top scorer: Ana (5 tries)"
