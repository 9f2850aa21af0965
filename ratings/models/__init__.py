from ratings.change import Change
from ratings.models.ladders import (
    Checkpoint,
    Ladder,
    LadderState,
    PendingChange,
    RatedGame,
    Rating,
    RatingSettings,
    ReplayPoint,
    Standing,
)
from ratings.models.opinions import Consensus, Opinion
from ratings.models.tables import Subtotal, TableRules
from ratings.models.tiers import Tier, TierPlace

__all__ = [
    "Change",
    "Checkpoint",
    "Consensus",
    "Ladder",
    "LadderState",
    "Opinion",
    "PendingChange",
    "RatedGame",
    "Rating",
    "RatingSettings",
    "ReplayPoint",
    "Standing",
    "Subtotal",
    "TableRules",
    "Tier",
    "TierPlace",
]
