"""Invented names for the simulated leagues."""

import itertools
import random

FRIENDS = (
    "Ana", "Bo", "Chidi", "Dara", "Emil", "Farah", "Gus",
    "Hana", "Ivo", "José", "Kira", "Lev", "Mei", "Søren",
)  # fmt: skip

_FIRST = (
    "amber", "brisk", "cold", "dusty", "electric", "feral", "ghost", "hollow", "iron", "jolly",
    "keen", "lunar", "misty", "neon", "odd", "pixel", "quiet", "rusty", "silent", "turbo", "wild",
)  # fmt: skip
_SECOND = (
    "Badger", "Comet", "Dingo", "Echo", "Falcon", "Gecko", "Heron", "Ibis", "Jackal", "Koala",
    "Lynx", "Moth", "Newt", "Otter", "Panda", "Quokka", "Raven", "Squid", "Toad", "Viper", "Yak",
)  # fmt: skip


def gamer_tags(count: int, seed: int) -> list[str]:
    return random.Random(seed).sample(
        [first + second for first, second in itertools.product(_FIRST, _SECOND)], count
    )
