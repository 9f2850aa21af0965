"""Short ways to set up leagues, through the services except for plain new players."""

import random
from datetime import UTC, datetime, timedelta

from league.actors import Actor
from league.models import Player, Role, User
from league.names import name_key
from league.queries.leagues import find_mode
from league.results import GameResult, TeamResult
from league.services.changes import log_event, writing
from league.services.games import record_game
from league.services.imports import import_games
from league.work.dispatch import run_now
from tests.support.chores import due_work

ACTOR = Actor("Test", Role.ORGANIZER)
NAMES = ["Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hana"]
START = datetime(2025, 1, 1, 19, tzinfo=UTC)


def settle(prefix=""):
    """Do the pending background work. Inside a test's transaction nothing wakes it by itself."""
    for _ in range(20):
        if not (work := due_work(prefix)):
            return
        for chore_name, subject_id in work:
            run_now(chore_name, subject_id)
    raise AssertionError(f"Still pending: {work}")


def result(*teams, scores=None, ranks=None, sets=None, **fields):
    """Each team is names joined by spaces. Unless told otherwise, they finish in the order given."""
    ranks = ranks or ([None] * len(teams) if scores or sets else range(1, len(teams) + 1))
    scores = scores or [None] * len(teams)
    rows = zip(teams, ranks, scores, [()] * len(teams), map(tuple, sets or [()] * len(teams)), strict=True)
    return GameResult(tuple(TeamResult(tuple(team.split()), *rest) for team, *rest in rows), **fields)


def play(mode, *teams, **fields):
    return record_game(mode, ACTOR, result(*teams, **fields), create_players=True)


def random_results(count, *, seed=0, names=NAMES, start=START):
    """2v2 games an hour apart. Names later in the list are stronger."""
    rng, games = random.Random(seed), []
    for number in range(count):
        four = rng.sample(range(len(names)), 4)
        lead = round(rng.gauss((four[0] + four[1] - four[2] - four[3]) * 4 / len(names), 4))
        scores = [10.0 + min(lead, 0), 10.0 - max(lead, 0)]
        ranks = [1 + (lead < 0), 1 + (lead > 0)]
        teams = (f"{names[four[0]]} {names[four[1]]}", f"{names[four[2]]} {names[four[3]]}")
        games.append(result(*teams, scores=scores, ranks=ranks, played_at=start + timedelta(hours=number)))
    return games


def add_history(league_or_mode, count, **options):
    mode = league_or_mode if hasattr(league_or_mode, "league") else find_mode(league_or_mode)
    import_games(mode, ACTOR, random_results(count, **options), name="history.csv")
    settle()


def add_players(league, names, first_guesses=None):
    """What `create_player` stores for good, free names. Its checks cost more than many a whole test."""
    players = [
        Player(league=league, name=name, key=name_key(name), first_guess=guess)
        for name, guess in zip(names, first_guesses or [None] * len(names), strict=True)
    ]
    with writing(league):
        for player in Player.objects.bulk_create(players):
            log_event(league, ACTOR, "player.added", player)
    return players


def add_member(league, username, role=Role.ORGANIZER):
    user, _ = User.objects.get_or_create(username=username)
    league.memberships.create(user=user, role=role)
    return user
