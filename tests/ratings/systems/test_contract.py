"""What every registered system promises."""

import dataclasses
import json
import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.systems.base import Match, Side
from ratings.systems.pairs import everyone_in
from ratings.systems.registry import SYSTEMS, create_system, system_class
from ratings.systems.transfer import carry_over, start_from_guess
from tests.ratings.systems.games import game, random_history

pytestmark = pytest.mark.parametrize("name", SYSTEMS)

PLAYERS = range(14)
STRANGER = 999
LINEUPS = [
    [[0], [1]],
    [[0, 1, 2], [3, 4]],
    [[5, STRANGER], [6, 7]],
    [[0], [1], [2], [STRANGER]],
    [[0, 1], [2], [3, 4, 5]],
]


def replayed(name, history, values=None):
    system = create_system(name, values)
    for match in history:
        system.update(match)
    return system


def seasoned(name):
    return replayed(name, random_history(1, 40, len(PLAYERS)))


def figures(system, players):
    return [value for player in players for value in dataclasses.astuple(system.skill(player))]


def state(system, players):
    return system.dump_shared(), [system.dump_player(player) for player in players]


def test_chances_sum_to_one_whatever_the_order(name):
    system = seasoned(name)
    for lineup in LINEUPS:
        chances = system.win_chances(lineup)
        assert sum(chances) == pytest.approx(1)
        assert all(0 < chance < 1 for chance in chances)
        assert system.win_chances([team[::-1] for team in lineup[::-1]])[::-1] == pytest.approx(chances)


@pytest.mark.parametrize("teams", [2, 3, 20])
def test_newcomers_have_equal_chances(name, teams):
    system = create_system(name)
    assert system.win_chances([[player] for player in range(teams)]) == pytest.approx([1 / teams] * teams)
    assert system.skill(0).mean == pytest.approx(system.scale[0])


@pytest.mark.parametrize("seed", range(3))
def test_ratings_do_not_depend_on_team_order_or_player_numbers(name, seed):
    rng = random.Random(seed)
    history = random_history(seed, 30, len(PLAYERS))
    renamed = rng.sample(range(1000, 2000), len(PLAYERS))

    def shuffled(match):
        sides = [
            Side(tuple(renamed[p] for p in side.players[::-1]), side.rank, side.score, side.stats[::-1])
            for side in match.sides
        ]
        return Match(tuple(rng.sample(sides, len(sides))), match.day)

    plain, mixed = replayed(name, history), replayed(name, map(shuffled, history))
    assert figures(mixed, renamed) == pytest.approx(figures(plain, PLAYERS), rel=1e-6, abs=1e-6)
    assert mixed.win_chances([renamed[:2], renamed[2:5]]) == pytest.approx(
        plain.win_chances([[0, 1], [2, 3, 4]])
    )


def test_reading_changes_nothing(name):
    system, everyone = seasoned(name), [*PLAYERS, STRANGER]
    before = state(system, everyone)
    figures(system, everyone)
    system.needs_everyone(5)
    system.team_terms(3)
    for lineup in LINEUPS:
        system.win_chances(lineup)
        system.expectation(lineup)
    assert state(system, everyone) == before
    assert system.dump_player(STRANGER) is None


@pytest.mark.parametrize("sizes", [(1, 1), (3, 3), (2, 3), (1, 2)])
def test_teams_that_team_terms_call_level_have_even_odds(name, sizes):
    system = seasoned(name)
    start, spread = system.scale
    (weight, offset), (other_weight, other_offset) = map(system.team_terms, sizes)
    first, second = range(100, 100 + sizes[0]), range(200, 200 + sizes[1])
    mean = start + 0.3 * spread
    level = (weight * sizes[0] * mean + offset - other_offset) / (other_weight * sizes[1])
    for player in first:
        system.start(player, mean)
    for player in second:
        system.start(player, level)
    assert system.win_chances([first, second])[0] == pytest.approx(0.5, abs=0.02)

    for player in range(300, 300 + sizes[1]):
        system.start(player, level + spread)
    assert system.win_chances([first, range(300, 300 + sizes[1])])[0] < 0.5


@pytest.mark.parametrize("teams", [[[0], [1]], [[0, 1], [2, 3]], [[0], [1], [2], [3]]])
def test_winners_gain_and_losers_lose(name, teams):
    system = create_system(name)
    system.update(game(*teams))
    means = [system.skill(team[0]).mean for team in teams]
    assert means[0] > system.scale[0] > means[-1]
    assert means == sorted(means, reverse=True)
    assert system.win_chances(teams)[0] > 1 / len(teams)


def test_newcomers_who_tie_stay_equal(name):
    system = replayed(name, [game([0], [1], [2], [3], ranks=[1, 1, 1, 4])])
    assert figures(system, [1, 2]) == pytest.approx(figures(system, [0, 0]))


def test_widening_adds_doubt_up_to_a_newcomers(name):
    system = seasoned(name)
    before = system.skill(0)
    system.widen(0.3)
    after = system.skill(0)
    assert after.mean == pytest.approx(before.mean)
    assert after.uncertainty > before.uncertainty or after.uncertainty == before.uncertainty == 0
    for _ in range(5):
        system.widen(1)
    assert system.skill(0).uncertainty <= 1.05 * system.skill(STRANGER).uncertainty


def test_guesses_and_carried_ratings_set_the_start(name):
    system = create_system(name)
    start, spread = system.scale
    start_from_guess(system, 0, 0.5)
    assert system.skill(0).mean == pytest.approx(start + 0.5 * spread)

    parent, child = replayed(name, [game([0], [1])]), create_system("elo")
    carry_over(parent, child, 0)
    carry_over(parent, child, STRANGER)
    assert child.skill(0).mean > 1500
    assert child.dump_player(STRANGER) is None


class Store:
    """Keeps a ladder as a database would, and rebuilds only what each piece of work needs."""

    def __init__(self, name):
        self.name, self.shared, self.players, self.skills = name, create_system(name).dump_shared(), {}, {}

    def load(self, players, games=0):
        system = create_system(self.name)
        system.load_shared(self.shared)
        for player in self.players if games and system.needs_everyone(games) else set(players):
            if player in self.players:
                system.load_player(player, json.loads(self.players[player]))
        return system

    def save(self, system, players):
        self.shared = system.dump_shared()
        for player in players:
            self.skills[player] = system.skill(player)
            if (dumped := system.dump_player(player)) is not None:
                self.players[player] = json.dumps(dumped, allow_nan=False)


@pytest.mark.parametrize(("players", "games"), [(12, 30), (400, 170)])
def test_stored_state_gives_exactly_an_unbroken_replay(name, players, games):
    rng = random.Random(players)
    history = random_history(2, games, players)
    unbroken, store = create_system(name), Store(name)
    while history:
        size = rng.choice([1, 1, 1, 2, 3])
        batch, history = history[:size], history[size:]
        # Some of these guesses are for players who play much later, or never.
        if (guessed := rng.randrange(players + 10)) not in store.skills:
            system = store.load([guessed])
            for each in (system, unbroken):
                start_from_guess(each, guessed, guessed % 3 - 1)
            store.save(system, [guessed])
        if rng.random() < 0.08:
            system = store.load(store.players)
            system.widen(0.3)
            unbroken.widen(0.3)
            store.save(system, list(store.skills))

        lineup = batch[0].lineup
        assert store.load(everyone_in(batch[0])).win_chances(lineup) == unbroken.win_chances(lineup)
        system = store.load([player for match in batch for player in everyone_in(match)], len(batch))
        changed = set()
        for match in batch:
            changed.update(system.update(match))
            unbroken.update(match)
        store.save(system, changed)
        assert store.skills == {player: unbroken.skill(player) for player in store.skills}


def extreme_settings(name):
    choices = {}
    for field in dataclasses.fields(system_class(name).settings_class):
        if isinstance(field.default, bool):
            choices[field.name] = st.booleans()
        elif isinstance(field.default, int | float):
            choices[field.name] = st.sampled_from(
                [field.metadata["low"], field.metadata["high"], field.default]
            )
    return st.fixed_dictionaries(choices)


@settings(max_examples=20)
@given(data=st.data())
def test_extreme_settings_and_upsets_give_finite_numbers(name, data):
    system = create_system(name, data.draw(extreme_settings(name)))
    start, spread = system.scale
    system.start(0, start - 500 * spread, spread / 100)
    system.start(1, start + 500 * spread, spread / 100)
    huge = Match((Side((2,), 1, 1e12, ({"kills": 1e12, "deaths": 1e-300},)), Side((3,), 2, -1e12)))
    upsets = [game([0], [2], [1], ranks=[1, 1, 1]), game([0], [2], [1]), game([0], [1]), huge]
    for match in [
        *data.draw(st.permutations(upsets)),
        *random_history(data.draw(st.integers(0, 99)), 12, 12),
    ]:
        system.update(match)
    assert all(map(math.isfinite, figures(system, PLAYERS)))
    for lineup in LINEUPS:
        assert sum(system.win_chances(lineup)) == pytest.approx(1)
        assert all(map(math.isfinite, system.expectation(lineup).values()))


def test_the_largest_game_is_rated(name):
    teams = [[2 * team, 2 * team + 1] for team in range(128)]
    system = replayed(name, [game(*teams)])
    assert system.skill(0).mean > system.skill(255).mean
    assert sum(system.win_chances(teams)) == pytest.approx(1)


def test_presets_and_defaults_are_valid_json_settings(name):
    defaults = dataclasses.asdict(create_system(name).settings)
    for values in [defaults, *system_class(name).presets.values()]:
        stored = json.loads(json.dumps(values))
        assert dataclasses.asdict(create_system(name, stored).settings) == {**defaults, **values}
