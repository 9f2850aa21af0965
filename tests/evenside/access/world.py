"""Two leagues with one of everything, and every address at which those things can be asked for."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from django.urls import get_resolver, reverse
from django.utils import timezone

from evenside.discord_links.players import claim_player
from evenside.transfer import uploads
from evenside.webhooks.services import add_webhook, checked_webhook
from league.actors import Actor
from league.models import Role
from league.queries.leagues import find_mode
from league.services import devices, members
from league.services.claims import put_out
from league.services.games import edit_game
from league.services.group_link import add_oneself, claim_name, look_on, set_group_link
from league.services.keys import create_api_key
from league.services.leagues import create_league
from league.services.players import update_player
from league.services.seasons import create_season
from matchmaking.courts.plans import set_courts
from matchmaking.courts.rounds import next_round
from matchmaking.lobbies import reports
from matchmaking.lobbies.own_games import report_own_game
from matchmaking.queues.suspensions import suspend
from matchmaking.rounds.editing import request_comparison
from matchmaking.rounds.publishing import publish_round
from matchmaking.sign_ups.answers import bring_guest, sign_up
from matchmaking.sign_ups.answers import mark as mark_sign_up
from matchmaking.sign_ups.plans import plan_night
from matchmaking.wishes import services as wishes
from ratings.services.tiers import set_tiers
from tests.support import cups, nights, queues, rounds
from tests.support.leagues import add_member, result, settle
from tests.support.lobbies import create_lobby
from tests.support.stats import add_shooter_history

# Breaks out of text, of an attribute and of a script, if anything lets it.
HOSTILE = "\"'></script><xss>"
FOREIGN = "Foreign"


@dataclass
class Planted:
    league: object
    # The id to ask for, by the part of a path that comes before it.
    ids: dict
    users: dict
    # The secret in the cookie of each kind of device.
    browsers: dict


def plant(slug, mark):
    """Every name in the league, of whatever thing, holds the mark."""
    actor = Actor(f"actor{mark}", Role.ORGANIZER)
    league = create_league(actor, f"league{mark}", slug=slug, mode_name=f"mode{mark}")
    mode, names = find_mode(league), [f"{letter}{mark}" for letter in "ABCDEFGHIJKLMNOP"]
    stem = re.sub(r"\W", "", mark)
    users = {role.name.lower(): add_member(league, f"{stem}-{role.name}", role) for role in list(Role)[1:]}
    season = create_season(
        league, actor, name=f"season{mark}", starts_on=date(2025, 1, 1), ends_on=date(2025, 6, 1)
    )
    add_shooter_history(mode, 40, names)
    players = list(league.players.all())
    update_player(players[0], actor, user=users["player"])
    game = edit_game(mode.games.first(), actor, result(*names[:2], map=f"map{mark}", notes=f"notes{mark}"))

    link = set_group_link(league, actor)
    plan = {"place": f"place{mark}", "note": f"note{mark}", "capacity": 4}
    night = plan_night(mode, actor, timezone.now() + timedelta(minutes=30), weekly=True, **plan)
    sign_up(night, actor, [*players[4:8], players[0]])
    bring_guest(night, actor, players[0], f"guest{mark}")
    mark_sign_up(night, actor, players[4], paid=True, no_show=True)
    round = rounds.draft(mode, players[8:])
    request_comparison(round, actor)
    settle()
    publish_round(round, actor)
    wish = wishes.add_wish(mode, actor, "together", players[4:6])
    nights.begin(mode, names[4:8])
    night.refresh_from_db()
    nights.play_next(night)
    set_courts(night, actor, courts=[f"c{mark}"], rounds=2)
    next_round(night, actor)
    cup = cups.start(
        mode, names[:6], f"cup{mark}", names=[f"{n}{mark}" for n in range(5)] + [""], kind="groups"
    )
    lobby = create_lobby(mode, actor, [names[0], names[2]])
    reports.set_report_rules(mode, actor, confirmed_by="opponent")
    reports.report(lobby, actor, players[2], ranks=[1, 2])
    reports.dispute(lobby, actor, players[0], f"reason{mark}")
    queue = queues.make_queue(mode, f"queue{mark}", team_size=1, maps=[f"map{mark}"], server=f"server{mark}")
    set_tiers(mode, actor, [(f"low{mark}", None), (f"high{mark}", 1500)])
    suspend(players[9], actor, timezone.now() + timedelta(days=1), f"why{mark}")
    queues.join(queue, *names[:2])
    members.invite(league, actor, Role.PLAYER, players[1])
    upload = uploads.add_upload(
        mode, actor, f"file{mark}", f"winner\tloser\n{names[0]}\tNew{mark}\n".encode()
    )
    claim = claim_player(players[5], actor, "1234", f"discord{mark}")
    browsers = {kind: f"{slug}-{kind}" for kind in ("claimed", "own link", "onlooker", "tablet", "put out")}
    claim_name(link, browsers["claimed"], None, players[2])
    # The owner's own player, on a device that has not logged in.
    update_player(players[3], actor, user=users["owner"])
    devices.follow_own_link(
        members.find_link(devices.issue_own_link(players[3], actor)), browsers["own link"], None
    )
    look_on(link, browsers["onlooker"])
    devices.follow_tablet_link(
        members.find_link(devices.issue_tablet_link(league, actor)), browsers["tablet"]
    )
    put_out(add_oneself(link, browsers["put out"], None, f"Out{mark}"), actor, replace_link=False)
    report_own_game(mode, actor, players[1], result(names[1], f"{names[2]} {names[3]}"))
    settle()
    webhook = add_webhook(checked_webhook(league, f"https://discord.com/api/webhooks/1/token{stem}"), actor)
    webhook.announcements.update(status="sent")
    league.webhooks.update(is_gone=True)

    ids = {
        "webhooks": webhook.pk,
        "tablets": league.devices.get(kind="tablet").pk,
        "games": game.pk,
        "players": players[0].pk,
        "modes": mode.pk,
        "seasons": season.pk,
        "members": users["player"].memberships.get().pk,
        "invitations": league.links.get(purpose="invitation").pk,
        "keys": create_api_key(league, actor, f"key{mark}", can_write=False)[0].pk,
        "lobbies": lobby.pk,
        "nights": night.pk,
        "cups": cup.pk,
        "ties": cup.ties.first().pk,
        "wishes": wish.pk,
        "rounds": round.pk,
        "jobs": round.job_id,
        "queues": queue.pk,
        "ready-checks": queue.ready_checks.get().pk,
        "reports": lobby.pk,
        "uploads": upload.pk,
        "claims": claim.pk,
        **dict.fromkeys(["import", "imports"], league.imports.get().pk),
    }
    return Planted(league, ids, users, browsers)


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    view: object

    @property
    def subject(self):
        """What its id is of, if it takes one."""
        found = re.search(r"([a-z-]+)/(?:<id:pk>|\(\?P<pk>)", self.pattern)
        return found and found[1]

    @property
    def methods(self):
        return [method for method in getattr(self.view, "actions", ["get", "post"]) if method != "head"]

    def url(self, slug, ids):
        arguments = {"slug": slug} | ({"pk": ids[self.subject]} if self.subject else {})
        return reverse(
            self.name, kwargs=arguments | ({"system": "joint"} if "system>" in self.pattern else {})
        )


def routes(patterns=None, prefix="", namespace=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(entry, "url_patterns"):
            inner = f"{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, prefix + str(entry.pattern), inner)
        else:
            yield Route(f"{namespace}{entry.name}", prefix + str(entry.pattern), entry.callback)
