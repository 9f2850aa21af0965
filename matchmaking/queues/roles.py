"""A queue's roles. They are those of its mode's standing wish, where its teams can hold them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from league.errors import Refusal, listed
from league.models import Mode
from league.names import name_key
from matchmaking.algorithms.queues.reasons import still_needed
from matchmaking.algorithms.queues.roles import shortage, willing_seats
from matchmaking.algorithms.wishes import Roles
from matchmaking.models import Queue, Wish
from matchmaking.wishes.queries import roles_for

# Among the roles that a player names, this stands for all the others.
ANY_ROLE = "Fill"
_STANDING = Wish.objects.filter(kind=Wish.Kind.ROLES, night=None)


@dataclass(frozen=True)
class QueueRoles:
    queue: Queue
    wish: Roles

    @property
    def names(self) -> list[str]:
        return list(self.wish.quotas)

    @property
    def on_offer(self) -> list[str]:
        """In Discord a button stands for one by its place here."""
        return [*self.names, ANY_ROLE]

    def of(self, player: int) -> list[str]:
        """Favourite first."""
        return [*self.wish.choices.get(player, ()), *[ANY_ROLE] * (player in self.wish.flexible)]

    def willing(self, player: int) -> int:
        return willing_seats(self.wish.quotas, self.queue.rules.team_size, self.wish.plays(player))

    def lacking(self, players: Collection[int]) -> str:
        """A sentence, if a game waits for some roles."""
        if not self.wish.must:
            return ""
        short = shortage(map(self.willing, players), self.wish.quotas, self.queue.rules)
        return still_needed(short) if short.missing else ""


def with_roles(queues: QuerySet[Queue]) -> QuerySet[Queue]:
    """For a list, in which a queue without roles then costs no query."""
    return queues.select_related("mode").prefetch_related(
        Prefetch("mode__wishes", _STANDING.all(), "role_wishes")
    )


def standing_roles(mode: Mode) -> Wish | None:
    return next(iter(getattr(mode, "role_wishes", _STANDING.filter(mode=mode))), None)


def roles_in(queue: Queue, players: Collection[int] = ()) -> QueueRoles | None:
    """With the choices of these players."""
    wish = standing_roles(queue.mode)
    roles = roles_for(queue.mode, wish, set(players)) if wish else None
    return QueueRoles(queue, roles) if roles and roles.fit_in(queue.rules.team_size) else None


def read_roles(queue: Queue, typed: Sequence[str]) -> tuple[list[str], bool]:
    """As the queue spells them, and whether any other will do."""
    if not (roles := roles_in(queue)):
        raise Refusal(f"{queue.name} has no roles.", code="bad_roles", field="roles")
    known = {name_key(name): name for name in roles.names}
    keys = [key for key in dict.fromkeys(map(name_key, typed)) if key]
    others = set(keys) - known.keys()
    if others - {name_key(ANY_ROLE), "any"}:
        message = f"The roles are {listed(roles.names)}. Say “{ANY_ROLE}” for any."
        raise Refusal(message, code="bad_roles", field="roles")
    return [known[key] for key in keys if key in known], bool(others)
