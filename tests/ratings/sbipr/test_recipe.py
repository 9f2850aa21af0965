import pytest

from league.errors import Refusal
from ratings.sbipr.recipe import parse_recipe


def recipe(feature=None, part=None, **whole):
    feature = {"name": "scoring", "sum": {"goals": 1, "fouls": -0.5}, **(feature or {})}
    return {
        "stats": ["goals", "fouls"],
        "parts": [{"name": "attack", "features": [feature], **(part or {})}],
        **whole,
    }


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({}, "JSON object with “parts” and “stats”"),
        (recipe(formula="goals * 2"), "has no “formula”"),
        (recipe(parts=[]), "1 to 8"),
        (recipe(stats=["goals", "fouls", "goals"]), "Two stats"),
        (recipe(stats=["goals", "fouls", "wins"]), "Leave wins out"),
        (recipe({"sum": "goals + fouls"}), "stats with their weights"),
        (recipe({"sum": {"gaols": 1}}), "“gaols” is not among"),
        (recipe({"sum": {"goals * 2": 1}}), "cannot be a name"),
        (recipe({"sum": {"goals": float("nan")}}), "weight of goals"),
        (recipe({"sum": {"goals": 10**400}}), "weight of goals"),
        (recipe({"weight": True}), "weight of scoring"),
        (recipe({"per": "fouls"}, may_be_negative=["fouls"]), "may be negative"),
        (recipe(part={"weight": -1}), "weight of attack"),
        (recipe(part={"name": "grade"}), "cannot be called"),
        (recipe(limits=[{"stat": "goals", "at_most": ["shots"]}]), "“shots” is not among"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(data, words):
    with pytest.raises(Refusal, match=words):
        parse_recipe(data)


def test_the_order_of_keys_does_not_matter():
    assert parse_recipe(recipe({"sum": {"fouls": -0.5, "goals": 1}})) == parse_recipe(recipe())


@pytest.mark.parametrize("junk", [None, True, 1.5, "", "Goals", [[]], [None], {}, {"name": {}}])
def test_junk_anywhere_is_a_refusal_and_never_a_crash(junk):
    for data in [
        recipe({"name": junk}),
        recipe({"per": junk}),
        recipe({"sum": [junk]}),
        recipe(part={"features": junk}),
        recipe(stats=junk),
        recipe(parts=junk),
        recipe(limits=[junk]),
        recipe(may_be_negative=[junk]),
    ]:
        with pytest.raises(Refusal):
            parse_recipe(data)
