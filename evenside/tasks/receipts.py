from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from evenside.models import Receipt
from league.work.chores import chore

KEEP_RECEIPTS_FOR = timedelta(days=30)


def _expired() -> QuerySet[Receipt]:
    return Receipt.objects.filter(created_at__lt=timezone.now() - KEEP_RECEIPTS_FOR).order_by("created_at")


@chore("evenside.drop_receipts", lane="quick", due=lambda: _expired().values_list("league", flat=True)[:1])
def drop_receipts(league_id: int) -> None:
    _expired().filter(league=league_id).delete()
