"""The activity log in plain words."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from evenside.models.references import players_in_json
from evenside.web.event_subjects import subjects_of
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_page
from league.actors import EVENSIDE
from league.errors import some_of
from league.models import Event, Mode, RankBy, Role
from league.numbers import format_number
from league.queries.players import player_names
from matchmaking.algorithms.rounds.order import LEADER_METHODS, POOL_METHODS
from matchmaking.lobbies.shapes import AS_MANY
from matchmaking.models import Contest, CourtPlan, Cup, Lobby, ReportRules, Ticket, Wish
from ratings.models import TableRules
from ratings.services.pending import CAUGHT_UP

# Subjects that have a page, by the noun of an event's action.
PAGES = {
    "game": "game",
    "lobby": "lobby",
    "draft": "lobby",
    "map": "lobby",
    "report": "lobby",
    "night": "night_recap",
    "cup": "cup",
}
# The words for the codes that events hold, by the key that they are under.
LABELS: dict[str, Mapping[str, object]] = {
    "confirmed_by": dict(ReportRules.Confirmer.choices),
    "format": dict(Cup.Format.choices),
    "kind": dict(Wish.Kind.choices),
    "method": POOL_METHODS | LEADER_METHODS,
    "map_by": dict(Contest.MapBy.choices),
    "rank_by": dict(RankBy.choices),
    "reason": dict(Ticket.Outcome.choices) | dict(Lobby.Cancelled.choices),
    "scoring": dict(Mode.Scoring.choices),
    "teams": {str(AS_MANY): "as many as the players fill"},
    "tie_breaks": dict(TableRules.TieBreak.choices),
    "way": dict(CourtPlan.Way.choices),
    "why": {
        "no_players": "The server never said who played. Record the game by hand.",
        "other_match": "The server still reports to an earlier lobby. Record the game by hand.",
        "ranks_contradict_scores": "In this mode the low score wins. Record the game by hand.",
        "stopped": "The server stopped it with no winner.",
    },
}
# What an event's players did themselves, whoever noted it.
DONE_BY_PLAYERS = {
    "draft.left": "left the draft in lobby",
    "map.voted": "voted for a map in lobby",
    "night.declined": "said “out” for night",
    "night.joined": "arrived at night",
    "night.left": "left night",
    "night.moved_down": "went to the wait list of night",
    "night.moved_up": "moved up from the wait list of night",
    "night.rested": "asked to sit out in night",
    "night.rested_enough": "came back from a break in night",
    "night.signed_up": "signed up for night",
    "queue.dropped_from": "dropped out of queue",
    "queue.joined": "joined queue",
    "queue.left": "left queue",
    "queue.stayed_in": "stayed in queue",
    "ready_check.answered": "answered ready check",
    "report.corrected": "corrected the report of lobby",
    "report.disputed": "disputed the report of lobby",
    "report.made": "reported lobby",
    "report.supported": "agreed with the report of lobby",
}
# For the keys that do not read well as they are.
HEADINGS = {
    "has_titles": "Each mode is a title",
    "is_closed": "Ended",
    "is_forfeit": "Forfeit",
    "is_paused": "Paused",
    "widening": "Fresh start",
    "ranks": "Places",
}
# Of something new, these go without saying.
USUAL = (("rated", True), ("is_forfeit", False), ("is_paused", False))
NAMES_IN_SENTENCE = 6
REMOVED = "a removed player"


@dataclass(frozen=True)
class Entry:
    event: Event
    who: str
    did: str
    # Set where that is not who did it.
    noted_by: str
    # Empty in a league of one mode.
    mode: str
    url: str
    # (what, before, after); before is empty where there was nothing.
    details: list[tuple[str, str, str]]


def describe(visit: Visit, events: Sequence[Event]) -> list[Entry]:
    names = player_names(visit.league, players_in_json([[event.before, event.after] for event in events]))
    subjects = subjects_of(visit, events)

    def entry(event: Event) -> Entry:
        page, subject = PAGES.get(event.noun) if event.subject_id else None, subjects[event.pk]
        doers = event.after.get("players", []) if event.action in DONE_BY_PLAYERS else []
        phrase = DONE_BY_PLAYERS[event.action] if doers else event.phrase
        # The sentence says these already.
        said = {"lobby"} if event.noun == "report" else set()
        said |= {"queue"} if event.noun == "ready_check" else set()
        said |= {"move", "by_games"} if event.noun == "tier" else set()
        said |= {"players"} if 0 < len(doers) <= NAMES_IN_SENTENCE else set()
        is_own_word = not doers or doers == [event.player_id] or event.actor == EVENSIDE.name
        return Entry(
            event,
            some_of([names.get(pk, REMOVED) for pk in doers], NAMES_IN_SENTENCE) if doers else event.actor,
            subject.after(phrase),
            "" if is_own_word else event.actor,
            subject.mode.name if subject.mode and len(visit.modes) > 1 else "",
            visit.url(page, event.subject_id) if page and (page != "cup" or subject.mode) else "",
            _details(event, names, said, subject.mode),
        )

    return [entry(event) for event in events]


def _details(
    event: Event, names: Mapping[int, str], said: set[str], mode: Mode | None
) -> list[tuple[str, str, str]]:
    headings = HEADINGS | ({"map": mode.venue.capitalize()} if mode and mode.venue else {})
    return [
        (
            # A member's key is their username.
            key if event.noun == "member" else headings.get(key, key.replace("_", " ").capitalize()),
            _words(key, event.before.get(key), names),
            _words(key, event.after.get(key), names),
        )
        for key in {**event.before, **event.after}
        if key not in said and (event.before or _worth_saying(key, event.after[key]))
    ]


@league_page(Role.PLAYER)
def activity(request: HttpRequest, visit: Visit) -> HttpResponse:
    events = (
        visit.league.events.all() if visit.is_organizer else visit.league.events.filter(organizers_only=False)
    )
    page = page_of(request, events.exclude(action=CAUGHT_UP), 40)
    return visit.render("league/activity.html", page=page, entries=describe(visit, page.rows))


def _worth_saying(key: str, value: Any) -> bool:
    return value not in ("", None, []) and key not in ("mode", "played_at") and (key, value) not in USUAL


def _words(key: str, value: Any, names: Mapping[int, str]) -> str:
    if key == "teams" and isinstance(value, list):
        return " v ".join(_team(team, names) for team in value)
    if key == "players" and isinstance(value, list):
        return ", ".join(names.get(player, REMOVED) for player in value)
    if key == "sets" and isinstance(value, list):
        return ", ".join("–".join(map(str, scores)) for scores in zip(*value, strict=False))
    if key == "scores" and isinstance(value, list):
        return ", ".join(map(format_number, value))
    if key in ("played_at", "starts_at", "suspended_until") and value and "T" in value:
        with suppress(ValueError):
            moment = datetime.fromisoformat(value)
            return f"{timezone.localtime(moment) if moment.tzinfo else moment:%Y-%m-%d %H:%M}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(str(LABELS.get(key, {}).get(str(each), each)) or "–" for each in value)
    return "" if value is None else str(LABELS.get(key, {}).get(str(value), value))


def _team(team: Mapping[str, Any], names: Mapping[int, str]) -> str:
    facts = [f"place {team['rank']}"] if "rank" in team else []
    if team.get("score") is not None:
        facts.append(f"score {format_number(team['score'])}")
    if team.get("sets"):
        facts.append(f"sets {' '.join(map(str, team['sets']))}")
    return _words("players", team["players"], names) + (f" ({', '.join(facts)})" if facts else "")
