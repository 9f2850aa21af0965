from datetime import timedelta

from tests.support.leagues import START, add_history, play, settle

URL = "/leagues/crew/"


def shown(client, query=""):
    return {row.name: row for _, row in client.get(URL + query).context["page"].rows}


def test_inactive_players_are_filtered_and_provisional_ones_marked(owner_client, league, mode):
    play(mode, "Old", "Ana", played_at=START - timedelta(days=100))
    add_history(league, 60)
    play(mode, "New", "Ana", played_at=START + timedelta(days=5))
    settle()
    rows = shown(owner_client)
    assert "Old" not in rows
    assert [name for name, row in rows.items() if row.provisional] == ["New"]
    assert rows["New"].win_rate == 1
    assert "Old" in shown(owner_client, "?everyone=1")


def test_a_live_page_is_sent_again_only_after_a_change(owner_client, league, mode):
    seen = {"X-Seen-Revision": str(owner_client.get(URL).context["league"].revision)}
    assert owner_client.get(URL, headers=seen).status_code == 204
    play(mode, "Ana", "Bo")
    assert "Updating ratings" in owner_client.get(URL, headers=seen).text
    settle()
    assert "Updating ratings" not in owner_client.get(URL, headers=seen).text


def test_partners_and_rivals_count_the_games(owner_client, mode, players):
    for ranks in ([1, 2], [1, 2], [2, 1], [1, 1]):
        play(mode, "Ana Bo", "Cy", ranks=ranks)
    settle()
    page = owner_client.get(f"{URL}players/{players['Ana'].pk}/").context
    record = [
        (other.name, other.wins, other.draws, other.losses) for other in page["partners"] + page["rivals"]
    ]
    assert record == [("Bo", 2, 1, 1), ("Cy", 2, 1, 1)]
