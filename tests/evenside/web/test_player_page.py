import pytest
from playwright.sync_api import expect

from evenside.web import other_player
from league.services.players import create_player
from tests.support.browser import fits_the_screen
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, play, settle


def page_of(client, player, query=""):
    return client.get(f"/leagues/crew/players/{player.pk}/{query}")


def test_a_player_is_compared_with_whoever_opens_their_page(league, mode, players):
    play(mode, "Ana", "Bo", scores=[5, 3])
    play(mode, "Ana", "Bo", scores=[0, 9], rated=False)
    settle()
    client = client_of(league, players["Bo"])
    theirs, own = page_of(client, players["Ana"]), page_of(client, players["Bo"])
    assert theirs.context["picker"].chosen == players["Bo"]
    # The unrated game counts, as it does in the table.
    assert "5–12" in theirs.text
    assert (len(theirs.context["meetings"]), len(theirs.context["games"])) == (2, 2)
    assert (own.context["versus"], "Your bests" in own.text, "Your bests" in theirs.text) == (
        None,
        True,
        False,
    )
    assert page_of(client, players["Ana"], "?vs=").context["versus"] is None
    assert "These two have not met" in page_of(client, players["Ana"], f"?vs={players['Cy'].pk}").text


@pytest.mark.parametrize("wanted", ["0", "x", "9" * 30, "%00"])
def test_an_unknown_other_is_said_to_be_unknown(owner_client, players, wanted):
    assert "That player is not in this league" in page_of(owner_client, players["Ana"], f"?vs={wanted}").text


def test_a_large_league_is_searched_by_name(owner_client, league, mode, players, monkeypatch):
    monkeypatch.setattr(other_player, "MAX_LISTED", 5)
    monkeypatch.setattr(other_player, "MAX_MATCHES", 2)
    create_player(league, ACTOR, "Diana")
    play(mode, "Hana", "Bo")
    settle()

    def search(text):
        return page_of(owner_client, players["Bo"], f"?q={text}")

    assert "<select" not in search("").text
    assert [row.name for row in search("ANA").context["picker"].matches] == ["Ana", "Hana"]
    assert "And 1 more" in search("ana").text
    assert search("han").context["versus"].against.losses == 1
    assert "Nobody else here has “&lt;b&gt;”" in search("<b>").text


def test_the_chosen_other_outlasts_a_live_refresh(phone_of, owner, mode, players):
    play(mode, "Ana", "Bo", scores=[5, 3])
    page = phone_of(owner, f"players/{players['Ana'].pk}/")
    page.get_by_label("Compare with").select_option(label="Bo")
    against = page.get_by_role("row", name="Against")
    expect(against).to_contain_text("5–3")
    play(mode, "Ana", "Bo", scores=[1, 4])
    expect(against).to_contain_text("6–7")
    expect(page.get_by_label("Compare with")).to_have_value(str(players["Bo"].pk))
    expect(against).to_be_in_viewport()
    assert fits_the_screen(page)
