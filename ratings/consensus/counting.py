"""When an opinion counts. The ratings are public, so a change in them must never be one player's doing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress

from ratings.consensus.scores import Scores, agreed

# With two, each could take their own opinion away from the result and be left with the other's.
SEVERAL = 3
# Placing one more player shifts everyone else's score by less than this, which is no change of mind.
CHANGE_OF_MIND = 0.25


@dataclass
class Voice:
    """One person's opinion, or what stands for several."""

    scores: Scores
    # As each player was last counted.
    counted: dict[int, float] = field(default_factory=dict)
    # It has changed since the last batch.
    is_waiting: bool = True
    # It counts at once. It may be read off the ratings, and so hides nobody else's.
    is_open: bool = False
    # How many people's opinions it is worth.
    weight: int = 1
    # Its author has gone. It stands until others move a score, and is no cover for their change.
    has_left: bool = False

    @property
    def changed(self) -> set[int]:
        """Whom it has added, dropped or moved since they were counted."""
        both = self.scores.keys() & self.counted.keys()
        moved = {each for each in both if abs(self.scores[each] - self.counted[each]) >= CHANGE_OF_MIND}
        return moved | (self.scores.keys() ^ self.counted.keys())

    def count(self, players: set[int]) -> None:
        kept = {player: score for player, score in self.counted.items() if player not in players}
        self.counted = kept | {player: score for player, score in self.scores.items() if player in players}


def count_what_is_due(voices: Sequence[Voice], toggled: Iterable[int] = ()) -> dict[int, float]:
    """Mark in the voices what can now be counted, and give the new consensus on the players concerned.

    `toggled` are counted players whom a voice has just dropped or taken up again. A score that too few
    stand by ends at once, since that shows nothing, and comes back as it was if enough do again.
    """
    secret = [voice for voice in voices if not voice.is_open]
    covered = _covered([voice for voice in secret if not voice.has_left])
    due = covered.union(*(voice.changed for voice in voices if voice.is_open))
    for voice in voices:
        voice.count(voice.changed if voice.is_open else covered)
    heard = Counter(player for voice in secret for player in voice.counted)
    standing = Counter(
        player for voice in secret for player in voice.counted if voice.has_left or player in voice.scores
    )
    due.update(player for player in toggled if standing[player] <= SEVERAL <= heard[player])
    if not due:
        return {}
    opinions = [
        {each: score for each, score in voice.counted.items() if voice.is_open or standing[each] >= SEVERAL}
        for voice in voices
        for _ in range(voice.weight)
    ]
    consensus = agreed(opinions)
    return {player: consensus.get(player, 0.0) for player in sorted(due)}


def _covered(voices: Sequence[Voice]) -> set[int]:
    """Those whom several place anew. With several waiting two will do: the third may be their own."""
    changes = [voice.changed for voice in voices]
    is_batch = sum(voice.is_waiting for voice in compress(voices, changes)) >= SEVERAL
    anew = Counter(player for changed in changes for player in changed)
    heard = Counter(player for voice in voices for player in voice.scores.keys() | voice.counted.keys())
    covered = {each for each, count in anew.items() if count + is_batch >= SEVERAL <= heard[each]}
    for voice, changed in zip(voices, changes, strict=True):
        voice.is_waiting = voice.is_waiting and not is_batch and not changed <= covered
    return covered
