"""Players' votes for a night's best player."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.models import Participation, Player
from league.services.changes import log_event, writing
from matchmaking.models import Night
from matchmaking.models.nights import LAPSE
from matchmaking.nights.attendance import note_votes_changed
from matchmaking.nights.recaps import games_of

# People vote on the way home, or when they read the recap the next day.
OPEN_FOR = timedelta(hours=48)
# Two could only vote for each other.
FEWEST_PLAYERS = 3


@dataclass(frozen=True)
class Ballot:
    """A vote counts while both of its players have a game that night, and are two people."""

    night: Night

    @cached_property
    def candidates(self) -> dict[int, str]:
        """Those who played, who are also those who may vote."""
        seats = Participation.objects.filter(game__in=games_of(self.night).order_by())
        played = self.night.league.players.filter(pk__in=seats.values("player"))
        return dict(played.values_list("pk", "name"))

    @cached_property
    def choices(self) -> dict[int, int]:
        """By voter. Only a voter is ever shown their own."""
        votes = self.night.best_player_votes.values_list("voter", "choice")
        return {
            voter: choice
            for voter, choice in votes
            if voter != choice and {voter, choice} <= self.candidates.keys()
        }

    @property
    def closes_at(self) -> datetime:
        return self.night.ends_at + OPEN_FOR

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.closes_at and len(self.candidates) >= FEWEST_PLAYERS

    @cached_property
    def winners(self) -> dict[int, str]:
        """Nobody until the night is over, so that early votes do not steer later ones."""
        if not (self.night.is_over and self.choices):
            return {}
        return {pk: name for pk, name in self.candidates.items() if self._counts[pk] == self.most_votes}

    @property
    def most_votes(self) -> int:
        return max(self._counts.values(), default=0)

    @cached_property
    def _counts(self) -> Counter[int]:
        return Counter(self.choices.values())


def latest_ballot(player: Player) -> Ballot | None:
    """Of the last night that they came to, while it may be open."""
    lately = player.league.nights.begun().filter(active_at__gt=timezone.now() - OPEN_FOR - LAPSE)
    night = lately.filter(attendances__player=player).select_related("mode", "league").first()
    return Ballot(night) if night else None


def vote_for_best(night: Night, voter: Player, choice: Player) -> None:
    """It replaces the voter's earlier vote."""
    league = night.league
    with writing(league):
        night.refresh_from_db()
        ballot = Ballot(night)
        if voter.pk not in ballot.candidates:
            raise NotAllowed("Only those who played that night can vote.")
        if not ballot.is_open:
            message = "Voting needs three players, and closes two days after the night."
            raise Conflict(message, code="voting_closed")
        if choice == voter or choice.pk not in ballot.candidates:
            raise Refusal("Vote for someone else who played that night.", code="bad_vote", field="choice")
        _, is_new = night.best_player_votes.update_or_create(voter=voter, defaults={"choice": choice})
        if is_new:
            # Beside a winner that changes with a vote, the voter's name would give their choice away.
            log_event(league, Actor("A player"), "night.voted", night)
        note_votes_changed(night)
