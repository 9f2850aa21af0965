"""A lobby as the doors show it: beside its teams, how it ended and what the actor may say of that."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone

from evenside.presenters.contests import ContestView
from evenside.presenters.counting import Counter, Stepper, asks_for_sets, set_boxes
from evenside.presenters.lobby_teams import LobbyTeam, TeamsView
from evenside.presenters.reports import ReportView, in_words, who_beat_whom
from league.actors import Actor
from league.numbers import format_number
from matchmaking.lobbies.additions import takes_additions
from matchmaking.lobbies.counts import counts_so_far
from matchmaking.lobbies.details import details_for
from matchmaking.lobbies.late_disputes import may_answer_late
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.own_games import can_take_back
from matchmaking.lobbies.queries import has_its_teams, in_full, team_names
from matchmaking.lobbies.results import can_undo
from matchmaking.models import Lobby, LobbyDetails
from matchmaking.queues.queries import began_unasked, tickets_of

SHORTEST_GAME = timedelta(minutes=2)


@dataclass(frozen=True)
class LobbyView(TeamsView):
    def seen_by(self, actor: Actor) -> "LobbyView":
        return LobbyView(self.lobby, actor)

    @cached_property
    def report(self) -> ReportView | None:
        """Only while it waits. Afterwards the game says what happened."""
        return ReportView(report) if (report := self.lobby.waiting_report) else None

    @property
    def result(self) -> str:
        """By the game as it now stands."""
        if (game := self.lobby.game) is None:
            return ""
        if game.is_voided:
            return "Voided"
        if self.lobby.goes_by_players and not has_its_teams(self.lobby):
            return "Edited since"
        return in_words(self.lobby, Outcome.stored(game))

    @property
    def scores_so_far(self) -> str:
        """Its game's or else its report's, with spaces between them."""
        report = self.lobby.waiting_report
        scores = report.scores if report else []
        if self.lobby.game:
            scores = Outcome.stored(self.lobby.game).scores
        return " ".join(map(str, scores))

    @property
    def story(self) -> str:
        """Who beat whom, by its game or else by its report."""
        game = self.lobby.game
        # An organizer may have edited the game into one of other players.
        if game and game.version > 1 and not (self.counted_report or has_its_teams(self.lobby)):
            return self.result
        outcome = Outcome.stored(game) if game else Outcome.reported(self.lobby.report)
        return who_beat_whom(self.sides, outcome)

    @cached_property
    def counted_report(self) -> ReportView | None:
        """One that is a game already, and can still be disputed or has been."""
        report = getattr(self.lobby, "report", None)
        return ReportView(report) if report and report.disputable_until and self.lobby.game else None

    @property
    def can_answer_late(self) -> bool:
        return self.counted_report is not None and may_answer_late(self.lobby.report, self.actor.player)

    @property
    def can_take_back(self) -> bool:
        return can_take_back(self.lobby, self.actor)

    @property
    def can_give_result(self) -> bool:
        if self.actor.is_organizer:
            return bool(self.lobby.chances) and self.lobby.game is None
        return self.is_own and (self.lobby.awaits_result or self.lobby.takes_late_report)

    @cached_property
    def counter(self) -> Counter | None:
        """If they may count this game's stats. A server has counted those of a game that it stopped."""
        lobby, counter = self.lobby, Counter(self.lobby.mode.stat_names)
        if not counter.stats or (
            self.report and (self.report.report.stopped or not self.report.report.ranks)
        ):
            return None
        if lobby.game is None:
            return counter if self.can_give_result else None
        may = self.actor.is_organizer or (self.is_own and takes_additions(lobby))
        return counter if may and not lobby.game.is_forfeit and has_its_teams(lobby) else None

    @property
    def steppers(self) -> list[tuple[str, list[Stepper]]]:
        """By team, in an order that no rating changes."""
        counter, counts = Counter(self.lobby.mode.stat_names), counts_so_far(self.lobby)

        def of(team: LobbyTeam) -> list[Stepper]:
            players = sorted((seat.player for seat in team.seats), key=lambda player: player.name.lower())
            return [
                counter.stepper(each.reference, each.name, stored=counts.get(each.pk)) for each in players
            ]

        return [(team.name, of(team)) for team in self.teams]

    @property
    def is_counted(self) -> bool:
        return bool(counts_so_far(self.lobby))

    @property
    def set_boxes(self) -> list[tuple[str, str]]:
        return set_boxes() if asks_for_sets(self.lobby.mode) and not self.lobby.total else []

    @property
    def too_soon_until(self) -> datetime | None:
        """It took the place of a game that has just ended, so a result by then may be meant for that one."""
        lobby = self.lobby
        until = lobby.created_at + SHORTEST_GAME
        if lobby.status != Lobby.Status.OPEN or until <= timezone.now():
            return None
        follows = lobby.tie.games if lobby.tie else lobby.court and not lobby.turn.is_court_round
        return until if follows or lobby.follows_a_game or began_unasked(lobby) else None

    @cached_property
    def contest(self) -> ContestView | None:
        return ContestView(self.lobby, self.lobby.contest, self.actor) if self.lobby.contest else None

    @cached_property
    def details(self) -> LobbyDetails | None:
        return details_for(self.lobby, self.actor)

    @property
    def rejoins(self) -> bool | None:
        """Whether the actor goes back in its queue afterwards. None if that is not theirs to say."""
        if not (self.lobby.queue_id and self.lobby.is_unplayed and self.is_own):
            return None
        return (
            tickets_of(self.lobby).filter(player=self.actor.player).values_list("rejoins", flat=True).last()
        )

    @property
    def tie_so_far(self) -> str:
        """Such as "So far: Ana won, then a draw", with any scores."""
        if not (self.lobby.tie and self.lobby.awaits_result):
            return ""
        names, said = team_names(self.lobby), []
        for lead, scores, _ in self.lobby.tie.games:
            winner, scores = (names[1], scores[::-1]) if lead < 0 else (names[0], scores)
            outcome = f"{winner} won" if lead else "a draw"
            said.append(f"{outcome} {'–'.join(map(format_number, scores))}".strip())
        return f"So far: {', then '.join(said)}." if said else ""

    @property
    def can_undo(self) -> bool:
        return self.actor.is_organizer and can_undo(self.lobby)


def view_lobby(lobby: Lobby, actor: Actor) -> LobbyView:
    """As it is stored now."""
    return LobbyView(in_full(Lobby.objects.filter(pk=lobby.pk)).get(), actor)
