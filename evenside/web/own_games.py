"""Recording a game that has just been played: tap the names, then the winner."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import chain
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from evenside.presenters.lobbies import LobbyView
from evenside.web.game_form import typed_number
from evenside.web.lobbies import find_lobby
from evenside.web.picking import likely_players, posted_names
from evenside.web.visits import Visit, league_action, league_page
from league.errors import NotAllowed, Refusal
from league.models import Player, Role
from league.queries.devices import group_link_of, has_left
from league.queries.games import stored_teams
from league.queries.players import lookup_players
from league.results import MAX_PLAYERS, GameResult, TeamResult, ranks_from_scores
from league.services.games import form_token
from league.services.players import with_guests
from league.tokens import new_token
from matchmaking.lobbies import own_games
from matchmaking.lobbies.queries import in_full, lineup_of
from matchmaking.lobbies.twins import AlreadyRecorded
from matchmaking.models import Lobby

SIDES = ("team1", "team2")
RANKS = {"1": [1, 2], "2": [2, 1], "draw": [1, 1]}
# Without a game to go by, the side that is being filled moves on after this many.
USUAL_SIZE = 2
# Their players are offered first.
RECENT_GAMES = 8
SHOWN_FOR = timedelta(hours=1)


@league_page(Role.PLAYER, for_tablets=True)
def record(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.is_member and not visit.player and not visit.is_organizer:
        raise NotAllowed("Your account is not linked to a player yet. An organizer can link it.")
    if not visit.may_record:
        raise NotAllowed("In this league only organizers record games that were not made here.")
    if request.method != "POST":
        return _page(visit)
    sides = [posted_names(visit, side)[: MAX_PLAYERS + 1] for side in SIDES]
    try:
        lobby = _store(visit, sides)
    except (AlreadyRecorded, own_games.TeamsWaiting) as doubt:
        return _page(visit, sides, doubt=doubt)
    except Refusal as refusal:
        visit.show_refusal(refusal)
        return _page(visit, sides)
    message = "Recorded." if lobby.game_id else "Sent."
    return visit.redirect("front" if visit.player and not visit.is_organizer else "record", message=message)


@league_action(Role.PLAYER, for_tablets=True)
def take_back(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """On to the form with the same names, since it is usually the winner or the score that was wrong."""
    lobby = find_lobby(visit, pk)
    own_games.take_back(lobby, visit.actor)
    return visit.redirect("record", message="That game is taken back.", again=pk)


def _store(visit: Visit, sides: Sequence[Sequence[str]]) -> Lobby:
    posted = visit.request.POST
    if not all(sides):
        raise Refusal("Both sides need a player. Tap a side, and then the names on it.")
    scores = [typed_number(posted.get(f"score{number}", ""), "The score") for number in (1, 2)]
    ranks = _ranks(visit, RANKS.get(_tapped(visit)), scores)
    rows = zip(sides, ranks, scores, strict=True)
    typed = GameResult(tuple(TeamResult(tuple(side), rank, score) for side, rank, score in rows))
    with with_guests(visit.league, visit.actor, [*chain(*sides)], create=_may_add(visit)):
        return own_games.report_own_game(
            visit.mode,
            visit.actor,
            None if visit.is_organizer else visit.player,
            typed,
            is_another="is_another" in posted,
            played_in=next(iter(visit.numbers("waiting")), None) if "as_tapped" in posted else None,
            follows=_follows(visit),
            token=form_token(posted.get("submission", ""), typed),
        )


def _ranks(visit: Visit, tapped: list[int] | None, scores: Sequence[float | None]) -> list[int]:
    given = [score for score in scores if score is not None]
    if len(given) == 1 or not (given or tapped):
        raise Refusal("Tap who won, or type both scores.")
    by_score = ranks_from_scores(given, high_score_wins=visit.mode.high_score_wins)
    # Level scores may still have a winner.
    if tapped and by_score not in ([], [1, 1], tapped):
        raise Refusal("What you typed does not match the result that you tapped. Mend one of them.")
    return tapped or by_score


def _may_add(visit: Visit) -> bool:
    """Where anyone may add themselves, a player may add whoever they played."""
    link = group_link_of(visit.league)
    return visit.is_organizer or bool(link and link.admits_newcomers)


def _tapped(visit: Visit) -> str:
    """The answer to a question carries the winner who was tapped before it."""
    posted = visit.request.POST
    return posted.get("winner") or posted.get("is_another") or posted.get("as_tapped", "")


def _follows(visit: Visit) -> int:
    """The lobby whose "Same again" led to this form, or 0."""
    again = (visit.posted() or visit.request.GET).get("again", "")[:18]
    return int(again) if again.isdecimal() else 0


def _page(visit: Visit, sides: Sequence[Sequence[str]] = (), **context: Any) -> HttpResponse:
    theirs = visit.mode.lobbies.filter(origin=Lobby.Origin.RECORDED)
    if fixed := None if visit.is_organizer else visit.player:
        theirs = theirs.filter(seats__player=fixed)
    recent = list(in_full(theirs)[:RECENT_GAMES])
    if not sides and (earlier := theirs.filter(pk=_follows(visit)).first()):
        sides = _sides_of(earlier, visit.player)
    sides = sides or [[visit.player.reference] if visit.player else [], []]
    choices, size = _choices(visit, sides, recent), _usual_size(visit, recent)
    last = next(filter(_can_be_repeated, recent), None)
    return visit.render(
        "own_games/record.html",
        choices=choices,
        names=[[str(each) for each, side in choices if side == number] for number in (1, 2)],
        fixed=fixed,
        size=size,
        side=2 if len(sides[0]) >= size or sides[1] else 1,
        may_add=_may_add(visit),
        last=LobbyView(last, visit.actor) if last and not sides[1] else None,
        is_fresh=last and last.created_at > timezone.now() - SHOWN_FOR,
        again=_follows(visit),
        tapped=_tapped(visit),
        submission=new_token(),
        **context,
    )


def _choices(
    visit: Visit, sides: Sequence[Sequence[str]], recent: Sequence[Lobby]
) -> list[tuple[Player | str, int]]:
    """Each with its side, or 0. A new name is given as text."""
    known = _known(visit, [*chain(*sides)])
    side_of = {known.get(name, name): number for number, side in enumerate(sides, 1) for name in side}
    first = {seat.player_id for lobby in recent for seat in lobby.seats.all()}
    likely = likely_players(visit, first | {each.pk for each in known.values()})
    offered: list[Player | str] = [name for name in side_of if isinstance(name, str)]
    offered += [each for each in likely if each in side_of or not has_left(each)]
    return [(each, side_of.get(each, 0)) for each in offered]


def _known(visit: Visit, references: Sequence[str]) -> dict[str, Player]:
    try:
        return lookup_players(visit.league, references)
    except Refusal:
        # One of them is no name at all, which the page has just said.
        return {}


def _can_be_repeated(lobby: Lobby) -> bool:
    stands = not lobby.is_cancelled and not (lobby.game and lobby.game.is_voided)
    return stands and len(lobby.chances) == 2 and not any(has_left(seat.player) for seat in lobby.seats.all())


def _sides_of(lobby: Lobby, own: Player | None) -> list[list[str]]:
    """With their own side first."""
    lineup = sorted(lineup_of(lobby), key=lambda team: not (own and own.pk in team))
    return [[f"id:{player}" for player in team] for team in lineup[:2]]


def _usual_size(visit: Visit, recent: Sequence[Lobby]) -> int:
    if recent:
        return max(map(len, lineup_of(recent[0])), default=USUAL_SIZE)
    game = visit.mode.games.confirmed().first()
    return len(stored_teams([game.pk])[game.pk][0].players) if game else USUAL_SIZE
