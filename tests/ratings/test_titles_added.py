import pytest

from league.errors import Refusal
from league.services.leagues import update_mode
from matchmaking.lobbies.queries import report_rules
from matchmaking.lobbies.reports import set_report_rules
from ratings.services.presets import add_title
from tests.support.leagues import ACTOR


def test_a_new_title_is_set_up_like_the_default_mode(league, mode):
    update_mode(mode, ACTOR, scoring="places", venue="table", stat_names=["roads"], high_score_wins=False)
    mode.table_rules.create(place_points=[5, 3, 1], tie_breaks=["won"])
    set_report_rules(mode, ACTOR, confirmed_by="nobody")
    title = add_title(league, ACTOR, " Ticket  to Ride ")
    assert (title.name, title.scoring, title.venue) == ("Ticket to Ride", "places", "table")
    assert (title.stat_names, title.high_score_wins, title.is_default) == ([], True, False)
    assert list(title.table_rules.values_list("place_points", "tie_breaks")) == [([5, 3, 1], ["won"])]
    assert report_rules(title).confirmed_by == "nobody"


def test_a_title_is_found_whatever_its_case_or_spacing(league):
    title = add_title(league, ACTOR, "Île Interdite")
    assert add_title(league, ACTOR, " île   INTERDITE") == title
    with pytest.raises(Refusal, match="cannot be empty"):
        add_title(league, ACTOR, "  ")
    assert league.modes.count() == 2
