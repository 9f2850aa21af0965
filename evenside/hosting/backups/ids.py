"""Where ids go on from after a restore.

Bots, Discord's buttons and open pages still hold the ids and cursors that were given out after the backup
was made. The database that gave them out may be lost, so new ones start from the clock, which has run faster.
"""

import time
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

EVENTS = "league_event"
# Counting seconds from here keeps the ids that people see to eight digits.
EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


class Floors(NamedTuple):
    # For the feed's cursors and the leagues' revisions, which rise fast.
    changes: int
    rows: int

    def of(self, table: str) -> int:
        return self.changes if table == EVENTS else self.rows


def floors_after(last_ids: Mapping[str, int]) -> Floors:
    """Given each table's last id in the database that is being replaced, as far as that can be read."""
    now = time.time()
    others = (last for table, last in last_ids.items() if table != EVENTS)
    return Floors(max(int(now * 1000), last_ids.get(EVENTS, 0)), max([int(now - EPOCH), *others]))
