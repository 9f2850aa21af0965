"""Recording a game that has just been played: tap the names, then the winner."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import chain, islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from evenside.presenters.counting import Counter, Stepper, asks_for_sets, field_for, set_boxes
from evenside.presenters.lobbies import LobbyView
from evenside.web.cups.beside import warn_of_tie
from evenside.web.lobbies import find_lobby
from evenside.web.picking import likely_players, posted_names
from evenside.web.result_entry import ResultEntry
from evenside.web.typed_results import (
    MISMATCH,
    in_form_words,
    posted_sets,
    typed_line,
    typed_number,
    typed_sets,
    with_zeros,
)
from evenside.web.visits import Visit, league_action, league_page
from league.errors import NotAllowed, Refusal
from league.models import Mode, Player, Role
from league.queries.devices import group_link_of, has_left
from league.queries.games import stored_teams
from league.queries.players import lookup_players
from league.results import MAX_PLAYERS, GameResult, TeamResult, check_largest, checked
from league.services.games import form_token
from league.services.players import with_guests
from league.tokens import new_token
from matchmaking.lobbies import own_games
from matchmaking.lobbies.queries import in_full, lineup_of
from matchmaking.lobbies.twins import AlreadyRecorded
from matchmaking.models import Lobby
from matchmaking.models.lobbies import LobbyQuerySet

SIDES = ("team1", "team2")
RANKS = {"1": [1, 2], "2": [2, 1], "draw": [1, 1]}
# Without a game to go by, the side that is being filled moves on after this many.
USUAL_SIZE = 2
# Only so many are looked through for games that were recorded, of which a league may have none.
LATEST_LOBBIES = 1000
# Their players are offered first.
RECENT_GAMES = 8
SHOWN_FOR = timedelta(hours=1)


@league_page(Role.PLAYER, for_tablets=True)
def record(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.is_member and not visit.player and not visit.is_organizer:
        raise NotAllowed("Your account is not linked to a player yet. An organizer can link it.")
    if not visit.may_record:
        raise NotAllowed("In this league only organizers record games that were not made here.")
    is_of_sides = not visit.league.has_titles and visit.mode.scoring != Mode.Scoring.PLACES
    page, store = (_sides_page, _store_sides) if is_of_sides else (_rows_page, _store_rows)
    if request.method != "POST" or "retitle" in request.POST:
        return page(visit)
    try:
        lobby = store(visit)
    except (AlreadyRecorded, own_games.TeamsWaiting) as doubt:
        return page(visit, doubt=doubt)
    except Refusal as refusal:
        visit.show_refusal(refusal)
        return page(visit)
    if lobby.is_own_game:
        warn_of_tie(visit, lobby.mode, lineup_of(lobby))
    message = "Recorded." if lobby.game_id else "Sent."
    if visit.player and not visit.is_organizer:
        return visit.redirect("front", message=message)
    visit.mode = lobby.mode
    return visit.redirect("record", message=message)


@league_action(Role.PLAYER, for_tablets=True)
def take_back(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """On to the form with the same names, since it is usually the winner or the score that was wrong."""
    lobby = find_lobby(visit, pk)
    own_games.take_back(lobby, visit.actor)
    return visit.redirect("record", message="That game is taken back.", again=pk)


def _store_sides(visit: Visit) -> Lobby:
    posted, sides, counter = visit.request.POST, _posted_sides(visit), Counter(visit.mode.stat_names)
    if not all(sides):
        raise Refusal("Both sides need a player. Tap a side, and then the names on it.")
    scores = [typed_number(posted.get(f"score{number}", ""), "The score") for number in (1, 2)]
    sets = typed_sets(posted_sets(posted)) or [[], []]
    names = {name: str(player) for name, player in _known(visit, [*chain(*sides)]).items()}
    counted = [typed_line(names.get(name, name), _posted_stats(visit, name)) for name in chain(*sides)]
    lines = iter(with_zeros(counted, counter.zeroed))
    teams = [
        TeamResult(tuple(side), None, score, tuple(islice(lines, len(side))), tuple(own))
        for side, score, own in zip(sides, scores, sets, strict=True)
    ]
    with in_form_words([label.lower() if _fixed(visit) else label for label in _side_labels(visit)]):
        ranked = zip(teams, _ranks(visit, teams), strict=True)
        typed = GameResult(tuple(replace(team, rank=rank) for team, rank in ranked))
        with with_guests(visit.league, visit.actor, typed.players, create=_may_add(visit)):
            return _report(visit, visit.mode, typed)


def _store_rows(visit: Visit) -> Lobby:
    entry, adds = ResultEntry(visit), _may_add(visit) and "create_players" in visit.request.POST
    typed = entry.result()
    check_largest([team.players for team in typed.teams])
    with with_guests(visit.league, visit.actor, typed.players, create=adds), entry.storing() as mode:
        return _report(visit, mode, typed)


def _report(visit: Visit, mode: Mode, typed: GameResult) -> Lobby:
    posted = visit.request.POST
    return own_games.report_own_game(
        mode,
        visit.actor,
        _fixed(visit),
        typed,
        is_another="is_another" in posted,
        played_in=next(iter(visit.numbers("waiting")), None) if "as_tapped" in posted else None,
        follows=_follows(visit),
        token=form_token(posted.get("submission", ""), typed),
    )


def _posted_sides(visit: Visit) -> list[list[str]]:
    return [posted_names(visit, side)[: MAX_PLAYERS + 1] for side in SIDES]


def _posted_stats(visit: Visit, reference: str) -> dict[str, str]:
    stats = Counter(visit.mode.stat_names).stats
    return {stat: visit.request.POST.get(field_for(reference, stat), "") for stat in stats}


def _ranks(visit: Visit, teams: Sequence[TeamResult]) -> list[int]:
    tapped, scored = RANKS.get(_tapped(visit)), [team.score is not None or bool(team.sets) for team in teams]
    if tapped and not any(scored):
        return tapped
    if not all(scored):
        raise Refusal(f"Tap who won, or type {'the sets' if asks_for_sets(visit.mode) else 'both scores'}.")
    typed = checked(GameResult(tuple(teams)), high_score_wins=visit.mode.high_score_wins)
    by_score = [team.rank or 1 for team in typed.teams]
    # Level scores may still have a winner.
    if tapped and by_score not in ([1, 1], tapped):
        raise Refusal(MISMATCH)
    return tapped or by_score


def _fixed(visit: Visit) -> Player | None:
    """The player who must be in the game."""
    return None if visit.is_organizer else visit.player


def _side_labels(visit: Visit) -> list[str]:
    if _fixed(visit):
        return ["Your side", "The other side"]
    return [visit.mode.team_name(number, 2) for number in (1, 2)]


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


def _recorded(visit: Visit) -> LobbyQuerySet:
    theirs = visit.mode.lobbies.filter(origin=Lobby.Origin.RECORDED)
    if fixed := _fixed(visit):
        return theirs.filter(seats__player=fixed)
    return theirs.filter(pk__in=visit.mode.lobbies.values("pk")[:LATEST_LOBBIES])


def _page(visit: Visit, last: Lobby | None, **context: Any) -> HttpResponse:
    """`last` is offered again."""
    return visit.render(
        "own_games/record.html",
        fixed=_fixed(visit),
        may_add=_may_add(visit),
        last=LobbyView(last, visit.actor) if last else None,
        is_fresh=last and last.created_at > timezone.now() - SHOWN_FOR,
        again=_follows(visit),
        tapped=_tapped(visit),
        submission=new_token(),
        **context,
    )


def _rows_page(visit: Visit, **context: Any) -> HttpResponse:
    lineup, last = [[visit.player.name]] if visit.player else [], None
    if earlier := in_full(_recorded(visit).filter(pk=_follows(visit))).first():
        lineup = [team.players for team in LobbyView(earlier, visit.actor).teams]
        lineup = lineup if len(lineup) > 1 else [[name] for name in lineup[0]]
    elif not visit.posted():
        last = next(filter(_can_be_repeated, in_full(_recorded(visit))[:RECENT_GAMES]), None)
    # In a league's first game, every name may be new.
    adds = "create_players" in visit.request.POST if visit.posted() else not visit.league.games.exists()
    return _page(visit, last, entry=ResultEntry(visit, lineup=lineup), adds=adds, **context)


def _sides_page(visit: Visit, **context: Any) -> HttpResponse:
    recent = list(in_full(_recorded(visit))[:RECENT_GAMES])
    sides = _posted_sides(visit) if visit.posted() else []
    if not sides and (earlier := _recorded(visit).filter(pk=_follows(visit)).first()):
        sides = _sides_of(earlier, visit.player)
    sides = sides or [[visit.player.reference] if visit.player else [], []]
    choices, size = _choices(visit, sides, recent), _usual_size(visit, recent)
    repeatable = (each for each in recent if len(each.chances) == 2 and _can_be_repeated(each))
    labels = _side_labels(visit)
    return _page(
        visit,
        None if sides[1] else next(repeatable, None),
        choices=choices,
        sides=list(zip(labels, _steppers(visit, sides), strict=True)),
        score_labels=["Us", "Them"] if _fixed(visit) else labels,
        counter=Counter(visit.mode.stat_names),
        set_boxes=set_boxes(posted_sets(visit.request.POST)) if asks_for_sets(visit.mode) else [],
        size=size,
        side=2 if len(sides[0]) >= size or sides[1] else 1,
        **context,
    )


def _steppers(visit: Visit, sides: Sequence[Sequence[str]]) -> list[list[Stepper]]:
    counter, known = Counter(visit.mode.stat_names), _known(visit, [*chain(*sides)])

    def stepper(typed: str) -> Stepper:
        reference, name = (known[typed].reference, known[typed].name) if typed in known else (typed, typed)
        return counter.stepper(reference, name, typed=_posted_stats(visit, typed))

    return [[stepper(name) for name in side] for side in sides]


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
    return stands and not any(has_left(seat.player) for seat in lobby.seats.all())


def _sides_of(lobby: Lobby, own: Player | None) -> list[list[str]]:
    """With their own side first."""
    lineup = sorted(lineup_of(lobby), key=lambda team: not (own and own.pk in team))
    return [[f"id:{player}" for player in team] for team in [*lineup, []][:2]]


def _usual_size(visit: Visit, recent: Sequence[Lobby]) -> int:
    if visit.mode.team_size:
        return visit.mode.team_size
    if recent:
        return max(map(len, lineup_of(recent[0])), default=USUAL_SIZE)
    game = visit.mode.games.confirmed().first()
    return len(stored_teams([game.pk])[game.pk][0].players) if game else USUAL_SIZE
