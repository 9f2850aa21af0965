"""One queue among the others, as the visitor sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from league.models import Player
from matchmaking.models import Queue
from matchmaking.queues.passes import Waiter
from matchmaking.queues.queries import parties_of
from matchmaking.queues.roles import QueueRoles, roles_in


@dataclass(frozen=True)
class QueueCard:
    # With how many are `waiting`, and the tickets at its `front`.
    queue: Queue
    others: Sequence[Queue]
    player: Player | None
    own: Waiter | None

    @cached_property
    def _waiting(self) -> list[int]:
        return list(self.queue.tickets.filter(ended_at=None).values_list("player", flat=True))

    @cached_property
    def roles(self) -> QueueRoles | None:
        if not roles_in(self.queue):
            return None
        return roles_in(self.queue, [*self._waiting, *([self.player.pk] if self.player else [])])

    @property
    def parties(self) -> list[list[tuple[Player, str]]]:
        """Each player with their roles."""
        return [
            [(each.player, "/".join(self.roles.of(each.player_id)) if self.roles else "") for each in party]
            for party in parties_of(self.queue.front)  # type: ignore[attr-defined]
        ]

    @property
    def lacking(self) -> str:
        return self.roles.lacking(self._waiting) if self.roles and self._waiting else ""

    @property
    def role_choices(self) -> list[str]:
        return self.roles.on_offer if self.roles else []

    @property
    def own_roles(self) -> list[str]:
        """With room for a second."""
        chosen = self.roles.of(self.player.pk) if self.roles and self.player else []
        return chosen + [""] * (min(2, len(self.role_choices) - 1) - len(chosen))

    @property
    def needs_a_role(self) -> bool:
        return bool(self.roles and self.roles.wish.must and not self.roles.willing(0))

    @property
    def has_warm_up(self) -> bool:
        return any(other.is_open and self.queue.is_larger_than(other) for other in self.others)
