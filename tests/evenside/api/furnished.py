"""A league that has one of everything, and requests that it accepts."""

from datetime import date

from evenside.discord_links.players import claim_player
from evenside.tidying.aliases import add_alias
from evenside.transfer import uploads
from evenside.webhooks.services import add_webhook, checked_webhook
from league.models import Role
from league.queries.players import find_players
from league.services import members, seasons
from league.services.players import create_player
from matchmaking.courts.plans import set_courts
from matchmaking.lobbies import reports
from matchmaking.lobbies.results import record_result
from matchmaking.models import ReadyCheck
from matchmaking.nights.teams import reshuffle
from matchmaking.queues import services as queues
from matchmaking.queues import tickets
from matchmaking.rounds.ordering import order_round
from matchmaking.wishes import services as wishes
from ratings.services.configuration import track_system
from tests.evenside.discord.support import WEBHOOK
from tests.support.cups import start
from tests.support.leagues import ACTOR, NAMES, add_history, add_member, settle
from tests.support.lobbies import create_lobby, start_draft
from tests.support.nights import begin

FOUR = NAMES[:4]
SHEET = "game,team,player,rank\n1,1,Ana,1\n1,2,Zoe,2\n"
# Where a random body would seldom be accepted, so that the answer would never be checked.
GOOD_BODIES = {
    "POST games/": {"teams": [{"players": ["Ana"], "score": 1}, {"players": ["Bo"], "score": 2}]},
    "POST cups/": {"name": "Cup", "entrants": [["Ana"], ["Bo"], ["Cy"]], "format": "round_robin"},
    "POST cups/{id}/award/": {"tie": 1, "winner": 0},
    "POST cups/{id}/move/": {"tie": 1},
    "POST cups/{id}/withdraw/": {"seed": 1},
    "POST nights/{id}/courts/rest/": {"player": "Ana"},
    "POST lobbies/{id}/result/": {"scores": [2, 1]},
    "POST lobbies/{id}/substitute/": {"leaving": "Ana", "joining": "Hana"},
    "POST lobbies/{id}/pick/": {"player": "Cy"},
    "PATCH lobbies/{id}/": {"teams": [FOUR[:1], FOUR[1:]]},
    "POST players/{id}/remove-alias/": {"name": "Annie"},
    "POST queues/{id}/join/": {"player": "Hana"},
    "POST queues/{id}/leave/": {"player": "Gus"},
    "POST ready-checks/{id}/ready/": {"player": "Eli"},
    "POST ready-checks/{id}/decline/": {"player": "Eli"},
    "POST reports/{lobby}/confirm/": {"player": "Bo"},
    "POST rounds/": {"players": NAMES, "team_size": 2},
    "POST rounds/{id}/even/": {"lobby": 1},
    "POST rounds/{id}/method/": {"method": "random"},
    "POST uploads/": {"text": SHEET},
    "POST wishes/": {"kind": "apart", "players": ["Cy", "Di"]},
    "PUT discord/webhook/": {"address": WEBHOOK},
    "POST webhooks/": {"url": "https://example.com/hook"},
    "PUT tiers/": {"tiers": [{"name": "Low"}, {"name": "High", "floor": 1500}]},
}


def furnish(league):
    """The ids that exist, by the part of a route that comes before its id."""
    mode = league.modes.get()
    track_system(mode, ACTOR, "sbipr")
    add_history(mode, 12)
    players = {player.name: player for player in league.players.all()}
    add_alias(players["Ana"], ACTOR, "Annie")
    add_member(league, "pat", Role.PLAYER)
    members.invite(league, ACTOR, Role.PLAYER)
    seasons.create_season(league, ACTOR, name="2025", starts_on=date(2025, 1, 1), ends_on=date(2025, 12, 31))
    claim_player(players["Ana"], ACTOR, "1", "ana")
    add_webhook(checked_webhook(league, WEBHOOK), ACTOR)
    uploads.add_upload(mode, ACTOR, "games.csv", SHEET.encode())

    wishes.add_wish(mode, ACTOR, "together", [players["Ana"], players["Bo"]])
    reported = reshuffle(begin(mode, FOUR), ACTOR)
    reports.report(reported, ACTOR, players["Ana"], scores=[2, 1])
    set_courts(reported.night, ACTOR, courts=1)
    start(mode, NAMES[:6], kind="groups")
    start_draft(mode, ACTOR, FOUR, captains=[players["Ana"].pk, players["Bo"].pk])
    record_result(create_lobby(mode, ACTOR, FOUR), ACTOR, ranks=[1, 1])
    queue = queues.create_queue(mode, ACTOR, "Ones", team_size=1, ready_seconds=3600)
    for name in ("Eli", "Fay", "Gus"):
        tickets.join(queue, ACTOR, players[name])
    job = order_round(mode, ACTOR, find_players(mode.league, NAMES), team_size=2)
    settle()

    tables = {
        "discord/claims": league.discord_claims,
        "invitations": league.links,
        "keys": league.api_keys,
        "members": league.memberships,
        "ready-checks": ReadyCheck.objects,
    }
    for name in (
        "cups",
        "games",
        "imports",
        "lobbies",
        "modes",
        "nights",
        "queues",
        "rounds",
        "seasons",
        "uploads",
        "webhooks",
        "wishes",
    ):
        tables[name] = getattr(league, name)
    return {
        route: list(rows.order_by("pk").values_list("pk", flat=True)) for route, rows in tables.items()
    } | {
        "players": [players["Ana"].pk, create_player(league, ACTOR, "Zed").pk],
        "fairness/players": [players["Ana"].pk],
        "rating-systems": ["joint", "elo", "sbipr"],
        "reports": [reported.pk],
        "rounds/jobs": [job.pk],
    }
