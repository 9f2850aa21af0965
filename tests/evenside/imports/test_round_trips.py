"""Any league, exported and imported again, has the same games and the same ratings."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from evenside.transfer import importing
from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import restore_league
from evenside.transfer.archive.writing import archive_of
from evenside.transfer.exporting import games_file
from league.queries.games import all_results
from league.queries.leagues import find_mode
from league.results import ALL_LOST, ALL_WON, GameResult, TeamResult, checked
from league.services.games import edit_game, record_game, void_game
from league.services.imports import import_games
from league.services.leagues import create_league, create_mode
from league.services.players import update_player
from league.services.seasons import create_season
from ratings.services.configuration import track_system
from ratings.systems.registry import SYSTEMS
from tests.evenside.imports.helpers import ratings
from tests.support.leagues import ACTOR

ZONES = ["Europe/Oslo", "UTC", "Pacific/Auckland", "America/Los_Angeles"]
NAMES = [
    *(
        "Ana",
        "Søren",
        "李雷",
        "🙂",
        "O'Neil",
        '"Big" Tom',
        "Silva, Bo",
        "Cy & Di",
        "a;b|c",
        "Total",
        "player",
    ),
    *("=1+1", "-x-", "'@Bo", "007", "1.50", "n/a", "None", "?", "#N/A", "TRUE", "2025-03-02", "# 1"),
]
TEXTS = [
    *("Dust II", "42", "007", "1,5", "n/a", "no", "10-7", "2025-03-02", "=SUM(A1:A9)", "'=1", "-", "#REF!"),
    *("  indented", "trailing ", " ", '"quoted"', '" spaced "', 'a 5" nail', "two\n\nlines\n", "a\tb;c|d, é"),
]
STATS = ["kills", "deaths", "K/D", "time", "sets", "forfeit", "comment", "track", "ranked", "=x"]
# The clocks change on this day in Oslo.
DAY = date(2025, 10, 26)


def any_time(chance):
    """Few distinct times, so that ties are common."""
    day = DAY + timedelta(days=chance.choice([-40, -1, 0, 0, 1]))
    clock = datetime.fromisoformat(f"{day} {chance.choice(['00:00', '02:30', '12:00:00.000500', '23:30'])}")
    return chance.choice([None, day, clock, clock.replace(tzinfo=UTC)])


def any_game(chance, mode, texts, stats):
    sizes = [chance.randint(1, 3) for _ in range(chance.choice([2, 2, 2, 3, 7]))]
    names, has_scores = iter(chance.sample(NAMES, sum(sizes))), chance.random() < 0.6

    def line():
        return {stat: chance.choice([0, 1, 17, 1.234, 2500.5]) for stat in stats if chance.random() < 0.7}

    teams = tuple(
        TeamResult(
            tuple(next(names) for _ in range(size)),
            None if has_scores else chance.randint(1, len(sizes)),
            chance.choice([-1, 0, 1.125, 3, 10, 1e9]) if has_scores else None,
            tuple(line() for _ in range(size)),
        )
        for size in sizes
    )
    about = {"map": chance.choice(texts), "notes": chance.choice(texts), "rated": chance.random() < 0.8}
    kind = chance.random()
    if kind < 0.1:
        teams, about["rated"] = (replace(teams[0], rank=chance.choice([ALL_WON, ALL_LOST])),), False
    elif kind < 0.2:
        about["is_forfeit"] = True
    elif kind < 0.5 and len(teams) == 2 and mode.high_score_wins:
        count = chance.randint(1, 3)
        teams = tuple(
            replace(t, rank=None, score=None, sets=tuple(chance.sample(range(12), count))) for t in teams
        )
    return checked(GameResult(teams, any_time(chance), **about), high_score_wins=mode.high_score_wins)


def empty_mode(name, zone, high_score_wins):
    league = create_league(ACTOR, name, time_zone=zone)
    mode = create_mode(league, ACTOR, "Ours", high_score_wins=high_score_wins)
    for system in SYSTEMS:
        track_system(mode, ACTOR, system)
    return mode


def any_league(seed):
    chance = random.Random(seed)
    mode = empty_mode("First", ZONES[seed % len(ZONES)], high_score_wins=seed % 2 == 0)
    texts, stats = ["", *chance.sample(TEXTS, chance.choice([1, 9]))], chance.sample(STATS, seed % 4)

    def game():
        return any_game(chance, mode, texts, stats)

    # Only an import stores a game as undated.
    import_games(mode, ACTOR, [game() for _ in range(8)], name="old.csv", stat_names=stats)
    for _ in range(6):
        record_game(mode, ACTOR, game(), create_players=True)
    *edited, voided = chance.sample(list(mode.games.order_by("id")), 3)
    for stored in edited:
        edit_game(stored, ACTOR, game(), create_players=True)
    void_game(voided, ACTOR)
    update_player(chance.choice(list(mode.league.players.order_by("id"))), ACTOR, name="Renamed")
    return mode


def all_ratings(mode):
    """Someone without a game is not in a games file."""
    played = {name for game in all_results(mode) for team in game.teams for name in team.players}
    return {
        (system, name): figures
        for system in SYSTEMS
        for name, figures in ratings(mode, mode.ladders.get(system=system)).items()
        if name in played
    }


def through_a_games_file(mode, file_format):
    copy = empty_mode(file_format, mode.league.time_zone, mode.high_score_wins)
    with games_file(mode, file_format, for_excel=True) as file:
        choices = importing.choices_for(copy, {})
        inspection = importing.examine(copy, file.read(), choices)
    importing.store(copy, ACTOR, inspection, choices, "games")
    return copy


def through_an_archive(mode):
    with archive_of(mode.league) as file:
        return find_mode(restore_league(ACTOR, read_archive(file.read()), "restored"), mode.slug)


@pytest.mark.parametrize("seed", range(4))
def test_any_league_comes_back_with_equal_ratings(db, seed):
    mode = any_league(seed)
    games, rated = list(all_results(mode)), all_ratings(mode)
    for file_format in ("csv", "xlsx"):
        copy = through_a_games_file(mode, file_format)
        assert list(all_results(copy)) == games
        assert all_ratings(copy) == rated

    # What only an archive carries.
    update_player(mode.league.players.get(name="Renamed"), ACTOR, first_guess=1.0)
    create_season(mode.league, ACTOR, name="Winter", starts_on=DAY, ends_on=date(2026, 3, 1), widening=0.5)
    track_system(mode, ACTOR, "trueskill", {"beta": 2.0})
    rated = all_ratings(mode)
    copy = through_an_archive(mode)
    assert list(all_results(copy)) == games
    assert all_ratings(copy) == rated
