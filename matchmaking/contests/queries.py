"""How a best of several stands, and whose turn it is to ban a map."""

from dataclasses import dataclass

from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.queries import seats_by_team
from matchmaking.models import Contest, Lobby, Seat


@dataclass(frozen=True)
class Tally:
    best_of: int
    # Oldest first, without those that a correction took back.
    lobbies: list[Lobby]
    # By lobby id, the winning team's number, or 0 for a draw. A report counts here before it is confirmed.
    winners: dict[int, int]

    @property
    def wins(self) -> list[int]:
        return [list(self.winners.values()).count(team) for team in (1, 2)]

    @property
    def is_decided(self) -> bool:
        return len(self.winners) >= self.best_of or 2 * max(self.wins) > self.best_of

    @property
    def is_open(self) -> bool:
        return any(each.is_unplayed for each in self.lobbies)

    def number_of(self, lobby: Lobby) -> int:
        return 1 + sum(pk < lobby.pk for pk in self.winners)


def tally_of(contest: Contest) -> Tally:
    rows = contest.lobbies.exclude(cancelled_as=Lobby.Cancelled.REPLACED).order_by("pk")
    lobbies = list(rows.select_related("game", "report").prefetch_related("game__teams"))
    winners = {}
    for lobby in lobbies:
        if ranks := _ranks(lobby):
            winners[lobby.pk] = ranks.index(min(ranks)) + 1 if ranks.count(min(ranks)) == 1 else 0
    return Tally(contest.best_of, lobbies, winners)


def _ranks(lobby: Lobby) -> list[int]:
    if lobby.game:
        return [] if lobby.game.is_voided else Outcome.stored(lobby.game).ranks
    return lobby.waiting_report.ranks if lobby.waiting_report else []


def captain_to_ban(lobby: Lobby) -> Seat | None:
    """The captain of a draft, or else the team's best rated."""
    contest = lobby.contest
    if not (contest and lobby.is_choosing_map and contest.map_by == Contest.MapBy.BANS):
        return None
    teams = seats_by_team(lobby)
    seats = teams[(contest.first_to_ban - 1 + len(contest.banned)) % len(teams)]
    return min(seats, key=lambda seat: seat.pick or 0)


def map_votes(lobby: Lobby) -> dict[int, str]:
    """By player, of those who are still in it."""
    seated = [seat.player_id for seat in lobby.seats.all()]
    votes = lobby.contest.votes.filter(player__in=seated) if lobby.contest else None
    return dict(votes.values_list("player", "map")) if votes is not None else {}
