"""The one result form: an organizer's word records a game, and a player's reports it."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict

from evenside.presenters.counting import Counter, counts_in_words
from evenside.presenters.lobbies import LobbyView
from evenside.presenters.reports import in_words
from evenside.web.lobbies import find_lobby, show
from evenside.web.paging import page_of
from evenside.web.typed_results import (
    MISMATCH,
    in_form_words,
    posted_sets,
    typed_line,
    typed_number,
    typed_rank,
    typed_sets,
    with_zeros,
)
from evenside.web.visits import Visit, league_action, league_page
from league.errors import Conflict, Refusal
from league.models import Role
from league.results import ranks_from_scores
from league.services.changes import writing
from matchmaking.lobbies import reports, results
from matchmaking.lobbies.additions import count_afterwards
from matchmaking.lobbies.counts import Counts, counts_so_far
from matchmaking.lobbies.outcomes import read_outcome, with_reported_places
from matchmaking.lobbies.queries import for_organizers, has_its_teams, in_full, reload
from matchmaking.models import Lobby

RETIRED_AHEAD = "The side that gave up is ahead in this score. Empty it, and tap the winner again."
_COUNT = re.compile(r"stat-id:([0-9]{1,18})-(.+)", re.DOTALL)


@league_action(Role.PLAYER)
def give_result(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """Whatever was typed counts, whichever button sent it."""
    lobby, posted = find_lobby(visit, pk), request.POST
    try:
        # Who is left at 0 depends on what others have counted, so the form is read under the lock.
        with writing(visit.league):
            reload(lobby)
            teams = LobbyView(lobby, visit.actor).teams
            are_players = len(teams) > 2 and all(len(team.players) == 1 for team in teams)
            names = [team.label if len(teams) > 2 else team.name for team in teams]
            with in_form_words(names, are_players=are_players):
                _give(visit, lobby, _typed(lobby, posted), _counted(lobby, posted))
    except Conflict as conflict:
        # The form may be gone from the fresh page, so the message keeps what it said.
        visit.show_refusal(conflict, _unsaved(visit, lobby))
    return visit.redirect("front") if "home" in posted else _back(visit, lobby)


@league_action(Role.ORGANIZER)
def undo_result(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    return _back(visit, results.undo_result(find_lobby(visit, pk), visit.actor, seen=visit.seen))


@league_page(Role.ORGANIZER)
def disputes_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    unfinished, disputed = visit.league.lobbies.unfinished(), for_organizers(visit.league).reverse()
    page = page_of(request, in_full(unfinished if "all" in request.GET else disputed), 20)
    return visit.render("queues/disputes.html", page=page)


def _back(visit: Visit, lobby: Lobby) -> HttpResponse:
    return visit.back() if "Referer" in visit.request.headers else show(visit, lobby)


def _give(visit: Visit, lobby: Lobby, typed: dict[str, Any], stats: Counts) -> None:
    actor, seen, posted = visit.actor, visit.seen, visit.request.POST
    version, reason = next(iter(visit.numbers("version")), None), posted.get("reason", "")
    is_blank = typed["played"] and _is_blank(typed)
    accepts = is_blank and ("accept" in posted or ("counted" in posted and lobby.waiting_report))
    if is_blank and not accepts and (reason or "dispute" in posted):
        reports.dispute(lobby, actor, actor.acting_for(), reason, version=version, stats=stats)
    elif accepts and actor.is_organizer:
        reports.resolve(lobby, actor, version=version, seen=seen, stats=stats)
    elif accepts and (stats or "accept" in posted):
        reports.confirm(lobby, actor, actor.acting_for(), version=version, stats=stats)
    elif is_blank and not stats and "counted" in posted:
        return
    elif is_blank and lobby.game and stats:
        count_afterwards(lobby, actor, stats, None if actor.is_organizer else actor.acting_for())
    elif is_blank and len(lobby.chances) == 2:
        raise Refusal("Say who won: tap the winner, or type the score.", code="missing_result")
    elif not actor.is_organizer and stats and _is_organizers_result(lobby, typed):
        count_afterwards(lobby, actor, stats, actor.acting_for())
    elif not actor.is_organizer:
        reports.report(lobby, actor, actor.acting_for(), reason=reason, seen=seen, stats=stats, **typed)
    elif typed.pop("played"):
        is_forfeit, rated = "forfeit" in posted, "unrated" not in posted
        results.record_result(
            lobby, actor, seen=seen, stats=stats, is_forfeit=is_forfeit, rated=rated, **typed
        )
    else:
        results.cancel_lobby(lobby, actor, seen=seen)


def _is_organizers_result(lobby: Lobby, typed: dict[str, Any]) -> bool:
    """An organizer gave this same result while the player was still counting."""
    if hasattr(lobby, "report") or not has_its_teams(lobby):
        return False
    return results.is_stored(lobby, read_outcome(lobby, **typed))


def _unsaved(visit: Visit, lobby: Lobby) -> str:
    posted, parts = visit.request.POST, []
    with suppress(Refusal):
        parts.append(in_words(lobby, read_outcome(lobby, **_typed(lobby, posted))))
    with suppress(Refusal):
        names = LobbyView(lobby, visit.actor).names
        parts += counts_in_words(lobby.mode.stat_names, _counted(lobby, posted), names)
    return f"Not saved: {'. '.join(parts)}." if parts else ""


def _is_blank(typed: dict[str, Any]) -> bool:
    return not typed["sets"] and all(value is None for value in (*typed["ranks"], *typed["scores"]))


def _typed(lobby: Lobby, posted: QueryDict) -> dict[str, Any]:
    """Whatever was typed before a winner was tapped counts too."""
    typed: dict[str, Any] = {
        "ranks": [typed_rank(text) for text in posted.getlist("rank")],
        "scores": [typed_number(text, "The score") for text in posted.getlist("score")],
        "sets": typed_sets(posted_sets(posted)),
    }
    winner, is_blank, report = posted.get("winner"), _is_blank(typed), lobby.waiting_report
    tapped = [1 if winner in ("draw", str(team + 1)) else 2 for team in range(len(lobby.chances))]
    says_more = not is_blank or "forfeit" in posted or "unrated" in posted
    if "accept" in posted and report and says_more:
        tapped = [min(rank, 2) for rank in report.ranks or tapped]
        if len(tapped) == 1:
            typed["ranks"] = tapped
    if 1 in tapped and is_blank:
        typed["ranks"] = with_reported_places(lobby, tapped)
    elif 1 in tapped:
        # The tap breaks a tie, since level scores may still have a winner.
        places = zip(read_outcome(lobby, **typed).ranks, tapped, strict=True)
        typed["ranks"] = ranks_from_scores([place + own / 10 for place, own in places], high_score_wins=False)
        if [rank == 1 for rank in typed["ranks"]] != [own == 1 for own in tapped]:
            raise Refusal(RETIRED_AHEAD if "forfeit" in posted else MISMATCH)
    return typed | {"played": winner != "nobody"}


def _counted(lobby: Lobby, posted: QueryDict) -> Counts:
    """What was typed, and a 0 for each player whom nobody has counted."""
    names = {seat.player_id: seat.player.name for seat in lobby.seats.all()}
    texts: dict[int, dict[str, str]] = defaultdict(dict, {player: {} for player in names})
    for field in posted:
        if found := _COUNT.fullmatch(field):
            texts[int(found[1])][found[2]] = str(posted[field])
    typed = [typed_line(names.get(player, "A player"), own) for player, own in texts.items()]
    counter, known = Counter(lobby.mode.stat_names), counts_so_far(lobby) if any(typed) else {}
    filled = with_zeros(typed, counter.zeroed)
    counts = {
        player: {
            stat: value for stat, value in line.items() if stat in own or stat not in known.get(player, ())
        }
        for player, own, line in zip(texts, typed, filled, strict=True)
        if player in names or any(own.values())
    }
    return {player: line for player, line in counts.items() if line}
