"""A cup played without a database, as the services keep one."""

from dataclasses import replace

from matchmaking.algorithms.cups.draws import draw
from matchmaking.algorithms.cups.progress import Progress, Rulings
from matchmaking.algorithms.cups.ties import Score


class Played:
    def __init__(self, form, entrants):
        self.rulings = Rulings()
        self.progress = Progress(draw(form, entrants), self.rulings)

    def change(self, changes, replay=False):
        """New fields, by tie."""
        ties = [replace(tie, **changes[n]) if n in changes else tie for n, tie in self.progress.ties.items()]
        self.progress = Progress(ties, self.rulings, replay=replay)

    @property
    def playable(self):
        return [
            tie for n, tie in self.progress.ties.items() if n not in self.progress.verdicts and all(tie.sides)
        ]

    def play(self, lead, ties=None):
        """One more game of each. `lead` takes the sides, and gives 1, 0 or -1."""
        ties = self.playable if ties is None else ties
        self.change({tie.number: {"games": [*tie.games, Score(lead(*tie.sides))]} for tie in ties})

    def play_out(self, lead):
        while self.playable:
            self.play(lead)
        return self.progress


def better_seed(first, second):
    return 1 if first < second else -1
