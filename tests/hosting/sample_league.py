"""A small league that uses a little of everything, made through the services."""

from datetime import date, timedelta

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from evenside.tidying.aliases import add_alias
from league.actors import Actor
from league.models import Role, User
from league.queries.leagues import find_mode
from league.queries.players import find_players
from league.services import games, keys, leagues, members, players, seasons
from league.services.group_link import claim_name, set_group_link
from matchmaking.lobbies import drafts, reports
from matchmaking.lobbies.results import record_result
from matchmaking.models import Round
from matchmaking.nights import services as nights
from matchmaking.nights.queries import live_night
from matchmaking.nights.teams import reshuffle
from matchmaking.queues import services as queues
from matchmaking.queues import tickets
from matchmaking.rounds.ordering import order_round
from matchmaking.rounds.publishing import publish_round
from matchmaking.sign_ups.answers import sign_up
from matchmaking.sign_ups.plans import plan_night
from matchmaking.wishes import services as wishes
from ratings.services import opinions
from ratings.services.configuration import track_system, update_rating_settings
from ratings.services.tiers import set_tiers
from ratings.systems.registry import SYSTEMS
from tests.support import courts, cups
from tests.support.leagues import NAMES, add_history, play, settle
from tests.support.nights import begin, draft_next
from tests.support.queues import as_self


def build():
    actor = Actor.of(
        User.objects.create(username="owner", password=make_password(None), is_superuser=True), Role.OWNER
    )
    league = leagues.create_league(actor, "Sample", mode_name="Teams", is_public=True)
    teams, duels = find_mode(league), leagues.create_mode(league, actor, "Duels")
    seasons.create_season(league, actor, name="Winter", starts_on=date(2025, 1, 1), ends_on=date(2025, 3, 1))
    keys.create_api_key(league, actor, "Bot", can_write=True)
    members.invite(league, actor, Role.PLAYER)
    players.create_player(league, actor, "Søren", discord_id="80351110224678912")
    _history(teams, duels, actor)
    _matchmaking(teams, duels, actor)
    _club(leagues.create_mode(league, actor, "Club", team_size=2, scoring="sets", venue="court"), actor)
    settle()


def _history(teams, duels, actor):
    # Enough for a checkpoint.
    add_history(teams, 105)
    update_rating_settings(duels, actor, parent=teams)
    for system in SYSTEMS:
        track_system(duels, actor, system)
    play(duels, "Ana", "Søren", scores=[3, 3], map="Arabia", notes="A long one")
    play(duels, "Bo", "Cy", "Di", played_at=date(2025, 2, 1))
    play(duels, "Bo", "Cy", rated=False)
    games.void_game(play(duels, "Eli", "Fay"), actor)
    add_alias(teams.league.players.get(name="Ana"), actor, "Anastasia")
    settle()


def _matchmaking(teams, duels, actor):
    named = {player.name: player for player in teams.league.players.all()}
    wishes.add_wish(teams, actor, "apart", [named["Ana"], named["Bo"]])
    night = begin(teams, NAMES[:5], equal=True)
    record_result(reshuffle(night, actor), actor, scores=[10, 7])
    drafted = draft_next(night, actor)
    drafts.finish_draft(drafted, actor)
    record_result(drafted, actor, ranks=[1, 2])
    nights.end_night(night, actor)

    order_round(teams, actor, find_players(teams.league, NAMES), team_size=2, seed=1)
    settle()
    publish_round(Round.objects.get(), actor)
    # This sample is moved by whole days, so a live night would have lapsed at some hours and not at others.
    nights.end_night(live_night(teams), actor)

    reports.set_report_rules(duels, actor)
    tickets.join(queues.create_queue(duels, actor, "Ladder"), actor, named["Søren"])


def _club(mode, actor):
    """A season with its honours, a night on courts, a cup that is won, and a night still to come."""
    league = mode.league
    named = {player.name: player for player in league.players.all()}
    play(mode, "Ana Bo", "Cy Di", sets=[[6, 3, 10], [4, 6, 7]], played_at=date(2025, 2, 2))
    set_tiers(mode, actor, [("Silver", None), ("Gold", 1550)])
    claim_name(set_group_link(league, actor), "a phone's secret", None, named["Cy"])
    settle()
    opinions.give_opinion(mode, as_self(named["Cy"]), [[named[name]] for name in NAMES[:5]])

    night = courts.club(mode, 9, courts=2, rounds=2)
    for _ in range(2):
        courts.play_round(night)
    nights.end_night(night, actor)

    cup = cups.start(mode, ["Ana Bo", "Cy Di", "Eli Fay"], "Winter cup")
    while lobby := league.lobbies.unplayed().filter(tie__cup=cup).first():
        record_result(lobby, actor, ranks=[1, 2])

    planned = plan_night(mode, actor, timezone.now() + timedelta(days=3), capacity=2, place="The hall")
    sign_up(planned, actor, [named[name] for name in NAMES[:3]])
