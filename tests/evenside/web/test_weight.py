"""No page that a player can open loads over 200 kB, and what is compressed on the way."""

import gzip
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.urls import reverse

from ratings.queries.history import CHART_GAMES
from ratings.services.configuration import update_rating_settings
from tests.evenside.access import table
from tests.evenside.access.world import plant, routes
from tests.support.leagues import ACTOR, NAMES, add_history, settle
from tests.support.weights import MOST_BYTES, first_visit

GZIP = {"Accept-Encoding": "gzip"}
STYLES = "/static/evenside/site.css"


def test_every_page_of_a_player_is_light(client, db):
    planted = plant("crew", "")
    client.force_login(planted.users["player"])
    names = f"{table.PAGES['visitor']} {table.PAGES['player']}".split()
    urls = ["/", *(route.url("crew", planted.ids) for route in routes() if route.name in names)]
    urls = [url.replace("simulator/", "simulator/?system=elo") for url in urls]
    for url in urls:
        client.get(url)
    settle()

    @cache
    def sent(url):
        return client.get(url, headers=GZIP).getvalue()

    weights = {}
    for url in urls:
        if b"<html" in (page := client.get(url).getvalue()):
            files = set(re.findall(r'"(/static/[^"]+)"', page.decode()))
            assert STYLES in files
            weights[url] = sum(len(sent(each)) for each in (url, *files))
    assert {"/leagues/crew/compare/", "/leagues/crew/fairness/network/"} < weights.keys()
    assert {url: size for url, size in weights.items() if size > MOST_BYTES} == {}


def test_the_longest_chart_is_light(phone_of, live_server, owner, mode):
    """In a browser, which also counts what scripts fetch. This server sends static files uncompressed."""
    update_rating_settings(mode, ACTOR, official_system="trueskill")
    add_history(mode, CHART_GAMES + 10, names=NAMES[:4])
    page, ana = phone_of(owner), mode.league.players.get(name="Ana")
    assert 50_000 < first_visit(page, f"{live_server.url}/leagues/crew/players/{ana.pk}/") <= MOST_BYTES
    # Every seventh of 1,000 games is 143 points, and 26 of the latest 30 are not among those.
    assert page.locator(".chart-plot .chart-stroke").get_attribute("d").count("L") == 143 + 26 - 1
    latest = mode.games.confirmed().first()
    assert f"/games/{latest.pk}/" in page.locator(".chart script[type='application/json']").text_content()


def test_pages_are_compressed_unless_they_are_for_showing_a_secret(owner_client):
    assert b"<html" in gzip.decompress(owner_client.get("/leagues/crew/", headers=GZIP).content)
    assert b"<html" in owner_client.get("/leagues/crew/").content
    assert b"<html" in owner_client.get(reverse("keys", args=["crew"]), headers=GZIP).content


def test_a_download_keeps_its_length(owner_client):
    response = owner_client.get(reverse("export_games_xlsx", args=["crew"]), headers=GZIP)
    assert "Content-Encoding" not in response
    assert int(response["Content-Length"]) == len(response.getvalue())


def test_a_static_file_is_compressed_whole_and_not_sent_twice(client, db):
    styles = Path(finders.find("evenside/site.css")).read_bytes()
    whole = client.get(STYLES, headers=GZIP)
    assert gzip.decompress(whole.getvalue()) == styles
    assert client.get(STYLES, headers=GZIP | {"Range": "bytes=0-299"}).getvalue() == styles[:300]
    assert client.head(STYLES, headers=GZIP)["Content-Length"] == str(len(styles))
    for known in ({"If-None-Match": whole["ETag"]}, {"If-Modified-Since": whole["Last-Modified"]}):
        again = client.get(STYLES, headers=GZIP | known)
        assert (again.status_code, again.get("Content-Encoding")) == (304, None)


def test_a_compressed_answer_of_the_api_can_be_polled(api, mode):
    add_history(mode, 3)
    first = api.get("games/", headers=GZIP)
    assert first["Content-Encoding"] == "gzip"
    assert api.get("games/", headers=GZIP | {"If-None-Match": first["ETag"]}).status_code == 304
