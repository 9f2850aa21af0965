"""The log and the receipts are long. What cannot name a person is found before the lock is taken."""

import json
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from evenside.models import Receipt
from evenside.models.references import in_id_order
from evenside.tidying.mentions import Identity
from league.models import League
from league.right_of_way import giving_way
from league.work.leases import HeldLease

# Until then a receipt may still be given its answer.
_SETTLED_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class CleanRows:
    identity: Identity
    events: frozenset[int] = frozenset()
    receipts: frozenset[int] = frozenset()

    def still(self, identity: Identity) -> "CleanRows":
        """None of them, if the person has gained a name meanwhile."""
        return self if self.identity.has_all_of(identity) else CleanRows(identity)


def rows_without(league: League, identity: Identity, lease: HeldLease) -> CleanRows:
    def is_clean(data: object) -> bool:
        lease.keep_alive()
        return identity.is_surely_not_in(data)

    events = in_id_order(league.events.all(), ("actor", "subject_name", "before", "after"))
    settled = Receipt.objects.filter(league=league, created_at__lt=timezone.now() - _SETTLED_AFTER)
    receipts = in_id_order(settled.exclude(body=""), ("body",))
    return CleanRows(
        identity,
        frozenset(pk for pk, *texts in giving_way(events) if is_clean(texts)),
        frozenset(pk for pk, body in giving_way(receipts) if is_clean(json.loads(body))),
    )
