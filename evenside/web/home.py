"""A league's front page: what is next for the visitor, and how things stand."""

from datetime import timedelta
from itertools import chain
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from evenside.presenters.courts import CourtsView
from evenside.presenters.games import view_games
from evenside.presenters.lobbies import LobbyView
from evenside.web.opinions import invitation_for
from evenside.web.visits import Visit, league_page
from league.models import Game, Player
from matchmaking.cups.queries import next_fixtures, with_champions
from matchmaking.honours.queries import honours_of, rolls
from matchmaking.honours.votes import latest_ballot
from matchmaking.lobbies.queries import in_full, to_answer
from matchmaking.models import BenchSeat, Honour, Lobby
from matchmaking.models.lobbies import WAITS_IN_CUP
from matchmaking.models.nights import LAPSE
from matchmaking.sign_ups.queries import SignUpList, open_nights, with_lists
from ratings.queries.form import Form, form_of
from ratings.queries.leaderboard import leaderboard
from ratings.queries.results import results_for_form
from ratings.queries.tables import current_table

NIGHTS_SHOWN, CUPS_SHOWN = 2, 3
REPORTS_SHOWN = 10
ROWS_SHOWN, GAMES_SHOWN = 5, 3
CHAMPION_SHOWN_FOR = timedelta(days=21)
# For so long their last result stays, with "Same again" if it was a game of their own.
LATELY = timedelta(hours=1)
# Only so many are looked through, so that the page costs the same however long someone has played.
LATEST_LOBBIES = 30


@league_page(is_shared=True)
def front_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    league = visit.league
    scope, table = current_table(league, None if visit.is_overall else visit.mode)
    lately = honours_of(league).filter(
        kind=Honour.Kind.CHAMPION, mode=scope.mode, season__ends_on__gte=league.today() - CHAMPION_SHOWN_FOR
    )
    return visit.render(
        "home/front.html",
        live_nights=league.nights.live().select_related("mode")[:NIGHTS_SHOWN],
        scope=scope,
        table=table,
        rows=table.rows[:ROWS_SHOWN],
        rolls=rolls(lately)[:1],
        cups=with_champions(league.cups.exclude(ended_at__lt=timezone.now() - CHAMPION_SHOWN_FOR))[
            :CUPS_SHOWN
        ],
        games=view_games(list(visit.games.confirmed()[:GAMES_SHOWN])),
        overall=visit.is_overall,
        has_players=bool(table.rows) or league.players.exists(),
    )


def own_cards(visit: Visit) -> dict[str, Any]:
    """Nights, games and reports are those of every mode, since nobody should have to look for them."""
    if not visit.is_member:
        return {}
    context: dict[str, Any] = {"nights": _nights(visit), "invitation": invitation_for(visit)}
    if player := visit.player:
        context |= _games(visit, player) | {
            "waiting_in": player.tickets.filter(ended_at=None).values_list("queue__name", flat=True),
            "courts": _courts(visit, player),
            "fixtures": next_fixtures(player)[:CUPS_SHOWN],
            "ballot": latest_ballot(player),
            "form_line": _form(visit, player),
        }
    return context


def _courts(visit: Visit, player: Player) -> CourtsView | None:
    here = Q(attendances__player=player, attendances__left_at=None)
    night = visit.league.nights.live().filter(here, court_plan__isnull=False).first()
    return CourtsView(night, visit.actor) if night and not night.is_early else None


def _form(visit: Visit, player: Player) -> Form | None:
    """A rating and a streak belong to one mode."""
    results = [] if visit.is_overall else results_for_form(visit.mode, player)
    if not results:
        return None
    return form_of(visit.mode, visit.ladder, leaderboard(visit.mode).row_of(player.pk), results)


def _nights(visit: Visit) -> list[SignUpList]:
    """The next few that are on, and the next that was called off."""
    league = visit.league
    off = league.nights.filter(
        started_at=None, ended_at__isnull=False, opens_at=None, starts_at__gt=timezone.now()
    )
    wanted = Q(pk__in=open_nights(league)[:NIGHTS_SHOWN]) | Q(pk__in=off.order_by("starts_at")[:1])
    nights = with_lists(league.nights.filter(wanted).order_by("starts_at", "id"))
    return [SignUpList(night, visit.player) for night in nights]


def _games(visit: Visit, player: Player) -> dict[str, Any]:
    lobbies = visit.league.lobbies
    theirs = lobbies.filter(pk__in=player.seats.order_by("-id").values("lobby")[:LATEST_LOBBIES])
    just_played = Q(game__status=Game.Status.CONFIRMED, game__sort_time__gt=timezone.now() - LATELY)
    lost_its_court = ~Q(court="") & Q(is_set_aside=True, created_at__gt=timezone.now() - LAPSE)
    wanted = {
        "playing": theirs.unplayed().filter(is_set_aside=False).exclude(WAITS_IN_CUP)[:1],
        # A cup's game may have waited for longer than their latest lobbies go back.
        "to_play": lobbies.filter(
            WAITS_IN_CUP | lost_its_court, status=Lobby.Status.OPEN, seats__player=player
        )[:CUPS_SHOWN],
        "last": theirs.filter(Q(status=Lobby.Status.REPORTED) | just_played)[:1],
        "unanswered": to_answer(player)[:REPORTS_SHOWN],
    }
    ids = {name: list(rows.values_list("pk", flat=True)) for name, rows in wanted.items()}
    loaded = in_full(lobbies.filter(pk__in=[*chain(*ids.values())]))
    playing, to_play, last, unanswered = (
        [LobbyView(lobby, visit.actor) for lobby in loaded if lobby.pk in each] for each in ids.values()
    )
    bench = BenchSeat.objects.filter(
        player=player, turn__lobbies__in=lobbies.live().exclude(turn__night=None)
    )
    return {
        "playing": [each for each in playing if player not in each.missing],
        "to_play": to_play,
        "last": [each for each in last if each not in unanswered],
        "to_answer": [each for each in unanswered if not each.lobby.game_id],
        "counted": [each for each in unanswered if each.lobby.game_id],
        "is_benched": not playing and bench.exists(),
    }
