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
from ratings.models.tables import Subtotal, TableRules

__all__ = [
    "Change",
    "Checkpoint",
    "Ladder",
    "LadderState",
    "PendingChange",
    "RatedGame",
    "Rating",
    "RatingSettings",
    "ReplayPoint",
    "Standing",
    "Subtotal",
    "TableRules",
]
