from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from league.models import CorrectedRow, Game, ImportBatch, League, Player


def past_imports(league: League) -> QuerySet[ImportBatch]:
    """Newest first, each with its `game_count`, `correction_count` and `player_count`."""
    batches = league.imports.filter(is_staged=False).select_related("mode").order_by("-id")
    return batches.annotate(
        game_count=_count(Game.objects.all()),
        correction_count=_count(CorrectedRow.objects.all()),
        player_count=_count(Player.objects.all()),
    )


def _count(rows: QuerySet[Any]) -> Coalesce:
    """A subquery, since joining several tables would multiply their rows."""
    counts = rows.filter(batch=OuterRef("pk")).order_by().values("batch").annotate(count=Count("pk"))
    return Coalesce(Subquery(counts.values("count")), 0)
