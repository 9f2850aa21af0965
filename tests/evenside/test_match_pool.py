import csv
import io
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from matchmaking.algorithms.rounds.registry import MATCHERS

PROFILES = "player,op,bp,whr\n" + "".join(f"P{n},{n * 4},{n * 7 % 50},{n * 11 % 90}\n" for n in range(23))


@pytest.fixture
def match(tmp_path):
    """Without the `db` fixture, so any query fails the test."""

    def run(text, *options):
        (tmp_path / "pool.csv").write_text(text)
        out = io.StringIO()
        call_command("match_pool", str(tmp_path / "pool.csv"), *options, stdout=out, stderr=io.StringIO())
        return list(csv.reader(io.StringIO(out.getvalue())))

    return run


@pytest.mark.parametrize("method", MATCHERS)
def test_everyone_gets_one_row(match, method):
    header, *rows = match(PROFILES, "--method", method, "--seed", "3")
    assert header == ["lobby", "team", "player"]
    assert sorted(row[2] for row in rows) == sorted(f"P{n}" for n in range(23))
    assert Counter((lobby, team) for lobby, team, _ in rows) == {
        **{(lobby, team): 5 for lobby in "12" for team in "12"},
        ("", ""): 3,
    }


def test_the_seed_decides_the_lots(match):
    one, again, other = (match(PROFILES, "--method", "random", "--seed", seed) for seed in "112")
    assert one == again != other


def test_equals_meet_and_names_stay_text(match):
    rows = match('Name;Elo\n=1+1;2000\n"Lee, Bo";1000\nCy;1990\nDi;1010\n', "--team-size", "1")[1:]
    assert {row[2]: row[0] for row in rows} == {"'=1+1": "1", "Cy": "1", "Di": "2", "Lee, Bo": "2"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "best"], "no pool method"),
        (["--team-size", "0"], "between 1 and 10"),
        (["--grades"], "No grade has the 10 players"),
    ],
)
def test_refusals(match, options, message):
    with pytest.raises(CommandError, match=message):
        match(PROFILES, *options)
