"""Finding a name, as it is typed on a phone."""

import pytest

from league.names import is_found, search_pattern
from league.services.players import create_player
from tests.support import rounds
from tests.support.leagues import ACTOR, play

NAMES = ["José Müller", "Łukasz Sørensen", "Nguyễn [A.J.]", "Jose+", "Σοφία", "a\\d ^_^"]
FOUND = {
    "muller": ["José Müller"],
    "JOSE": ["Jose+", "José Müller"],
    "josé": ["José Müller"],
    "lukasz sor": ["Łukasz Sørensen"],
    "nguyen [a.": ["Nguyễn [A.J.]"],
    "σοφια": ["Σοφία"],
    "e+": ["Jose+"],
    "\\d ^": ["a\\d ^_^"],
    ".*": [],
    "(": [],
    "x" * 5000: [],
}


@pytest.fixture
def named(league):
    return [create_player(league, ACTOR, name) for name in NAMES]


@pytest.mark.postgres
def test_a_plain_letter_finds_its_accents_and_any_sign_only_itself(league, named):
    for typed, names in FOUND.items():
        pattern = search_pattern(typed)
        assert sorted(name for name in NAMES if is_found(name, pattern)) == names
        assert sorted(player.name for player in league.players.filter(key__regex=pattern)) == names


def test_the_pages_search_so(owner_client, mode, named):
    play(mode, *(f"id:{each.pk}" for each in named[:2]))
    round = rounds.draft(mode, named, team_size=1)
    for page in ("players/?q=", "table/?q=", "settings/group/?q="):
        shown = owner_client.get(f"/leagues/crew/{page}muller").context["page"].rows
        assert [each.name for each in shown] == ["José Müller"]
    sought = owner_client.get(f"/leagues/crew/rounds/{round.pk}/?find=muller").context["sought"]
    assert [seat.name for seat, *_ in sought.places] == ["José Müller"]
