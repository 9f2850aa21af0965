"""The patterns that a player can be flagged for, and how each is put to people."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Kind:
    title: str
    # Reads on from the player's name.
    wording: str
    # A flag names a person, so each says what it does and does not mean.
    explanation: str
    # Whether only organizers may learn of it.
    private: bool = False


_ODDS = "won {hits} of {trials} games, where the odds expected about {expected}"

KINDS = {
    "weaker_side": Kind(
        "Often given the weaker side",
        "had the weaker side in {hits} of the {trials} games whose teams could have been closer, "
        "where luck alone would give about {expected}",
        "This is about how the teams were picked, not about how anyone played. It happens when the same "
        "people keep siding together, or when teams are picked without looking at the ratings. "
        "Balanced teams put it right.",
    ),
    "wins_less": Kind(
        "Fewer wins than the odds expected",
        _ODDS,
        "The odds have been too hopeful about these players' teams, so their games were harder than they "
        "looked. That is a miss by the ratings, which usually catch up with more games.",
    ),
    "wins_more": Kind(
        "More wins than the odds expected",
        _ODDS,
        "The ratings have been slow to give these players their due, as happens when someone is improving. "
        "They usually catch up with more games.",
    ),
    "rated_high": Kind(
        "A high rating, with few wins",
        "is usually rated in the top quarter, and won {hits} of {trials} games",
        "Ratings allow for teammates and opponents, so a strong player with hard games can lose often. "
        "It is worth checking that the hard games are shared out.",
    ),
    "rated_low": Kind(
        "Many wins, with a modest rating",
        "won {hits} of {trials} games, more than their rating suggests",
        "Ratings allow for teammates and opponents, so wins beside strong teammates count for less. "
        "The rating may also still be catching up.",
    ),
    "benched": Kind(
        "Often on the bench",
        "sat out {hits} times, where a fair share is about {expected}",
        "They may have offered to sit out. If not, they are owed some games.",
    ),
    "long_waits": Kind(
        "Long waits in the queue",
        "waited longer than most for {hits} of {trials} games",
        "Waits are longer at quiet hours, in a party, and for those with few others near their rating.",
    ),
    "always_with": Kind(
        "Nearly always on the same team",
        "and {other} shared a team in {hits} of the {trials} games that both played",
        "Friends often like it that way. It does make it harder for the ratings to tell the two apart.",
    ),
    # A wish to keep two players apart is secret, and leaves exactly this pattern.
    "never_with": Kind(
        "Hardly ever on the same team",
        "and {other} shared a team in {hits} of the {trials} games that both played",
        "They may be the usual captains or goalkeepers, or be kept apart by a wish. Wishes to keep players "
        "apart are secret, so only organizers see this.",
        private=True,
    ),
}


@dataclass(frozen=True, slots=True)
class Flag:
    """Something befell a player in `hits` of `trials` games, where chance would give `expected`."""

    code: str
    hits: int
    trials: int
    # None for a pair, whose test leaves out the games that their ratings explain.
    expected: float | None = None
    other: int | None = None

    def sentence(self, name: str, other_name: str = "") -> str:
        figures = {"hits": self.hits, "trials": self.trials, "expected": self.expected or 0}
        written = {key: f"{value:,.0f}" for key, value in figures.items()}
        return f"{name} {KINDS[self.code].wording.format(**written, other=other_name)}."
