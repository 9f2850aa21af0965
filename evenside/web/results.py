"""The one result form: an organizer's word records a game, and a player's reports it."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict

from evenside.presenters.reports import in_words
from evenside.web.game_form import typed_number, typed_rank
from evenside.web.lobbies import find_lobby, show
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_action, league_page
from league.errors import Conflict, Refusal
from league.models import Role
from league.results import ranks_from_scores
from matchmaking.lobbies import reports, results
from matchmaking.lobbies.outcomes import read_outcome, with_reported_places
from matchmaking.lobbies.queries import for_organizers, in_full, reload
from matchmaking.models import Lobby


@league_action(Role.PLAYER)
def give_result(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """Whatever was typed counts, whichever button sent it."""
    lobby, actor, seen, posted = find_lobby(visit, pk), visit.actor, visit.seen, request.POST
    reload(lobby)
    typed, version, reason = (
        _typed(lobby, posted),
        next(iter(visit.numbers("version")), None),
        posted.get("reason", ""),
    )
    is_blank = typed["played"] and all(value is None for value in (*typed["ranks"], *typed["scores"]))
    try:
        if is_blank and "accept" in posted and actor.is_organizer:
            reports.resolve(lobby, actor, version=version, seen=seen)
        elif is_blank and "accept" in posted:
            reports.confirm(lobby, actor, actor.acting_for(), version=version)
        elif is_blank and (reason or "dispute" in posted):
            reports.dispute(lobby, actor, actor.acting_for(), reason, version=version)
        elif not actor.is_organizer:
            reports.report(lobby, actor, actor.acting_for(), reason=reason, seen=seen, **typed)
        elif typed["played"]:
            results.record_result(lobby, actor, ranks=typed["ranks"], scores=typed["scores"], seen=seen)
        else:
            results.cancel_lobby(lobby, actor, seen=seen)
    except Conflict as conflict:
        # The form may be gone from the fresh page, so the message keeps what it said.
        unsaved = ""
        with suppress(Refusal):
            unsaved = f"Not saved: {in_words(lobby.mode, **vars(read_outcome(lobby, **typed)))}."
        visit.show_refusal(conflict, unsaved)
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


def _typed(lobby: Lobby, posted: QueryDict) -> dict[str, Any]:
    """Whatever was typed before a winner was tapped counts too."""
    ranks = [typed_rank(text) for text in posted.getlist("rank")]
    scores = [typed_number(text, "The score") for text in posted.getlist("score")]
    winner = posted.get("winner")
    tapped = [1 if winner in ("draw", str(team + 1)) else 2 for team in range(len(lobby.chances))]
    is_blank = all(value is None for value in (*ranks, *scores))
    if "accept" in posted and lobby.waiting_report and not is_blank:
        tapped = [min(rank, 2) for rank in lobby.waiting_report.ranks or tapped]
    if 1 in tapped and is_blank:
        ranks = [*with_reported_places(lobby, tapped)]
    elif 1 in tapped:
        # The tap breaks a tie, since level scores may still have a winner.
        places = zip(read_outcome(lobby, ranks, scores).ranks, tapped, strict=True)
        ranks = [*ranks_from_scores([place + own / 10 for place, own in places], high_score_wins=False)]
        if [rank == 1 for rank in ranks] != [own == 1 for own in tapped]:
            raise Refusal("What you typed does not match the result that you tapped. Mend one of them.")
    return {"ranks": ranks, "scores": scores, "played": winner != "nobody"}
