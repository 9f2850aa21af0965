"""Two leagues with one of everything, and every address at which those things can be asked for."""

import re
from dataclasses import dataclass
from datetime import date

from django.urls import get_resolver, reverse

from evenside.discord_links.players import claim_player
from evenside.transfer import uploads
from league.actors import Actor
from league.models import Role
from league.queries.leagues import find_mode
from league.services import members
from league.services.games import edit_game
from league.services.keys import create_api_key
from league.services.leagues import create_league
from league.services.players import update_player
from league.services.seasons import create_season
from matchmaking.lobbies import reports
from matchmaking.rounds.editing import request_comparison
from matchmaking.rounds.publishing import publish_round
from matchmaking.wishes import services as wishes
from tests.support import nights, queues, rounds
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

    round = rounds.draft(mode, players[8:])
    request_comparison(round, actor)
    settle()
    publish_round(round, actor)
    wish = wishes.add_wish(mode, actor, "together", players[4:6])
    night = nights.begin(mode, names[4:8])
    nights.play_next(night)
    lobby = create_lobby(mode, actor, [names[0], names[2]])
    reports.set_report_rules(mode, actor, confirmed_by="opponent")
    reports.report(lobby, actor, players[2], ranks=[1, 2])
    reports.dispute(lobby, actor, players[0], f"reason{mark}")
    queue = queues.make_queue(mode, f"queue{mark}", team_size=1)
    queues.join(queue, *names[:2])
    members.invite(league, actor, Role.PLAYER, players[1])
    upload = uploads.add_upload(
        mode, actor, f"file{mark}", f"winner\tloser\n{names[0]}\tNew{mark}\n".encode()
    )
    claim = claim_player(players[5], actor, "1234", f"discord{mark}")
    settle()

    ids = {
        "games": game.pk,
        "players": players[0].pk,
        "modes": mode.pk,
        "seasons": season.pk,
        "members": users["player"].memberships.get().pk,
        "invitations": league.links.get().pk,
        "keys": create_api_key(league, actor, f"key{mark}", can_write=False)[0].pk,
        "lobbies": lobby.pk,
        "nights": night.pk,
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
    return Planted(league, ids, users)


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
