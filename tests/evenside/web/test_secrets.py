"""Keys, links and codes are made once and shown once."""

import base64
import re

import pytest
from django.db import connection
from playwright.sync_api import expect

from evenside.models.discord import DiscordCode
from league.models import AccessLink, ApiKey
from tests.support.leagues import add_member

SETTINGS = "/leagues/crew/settings/"
FORMS = {
    "key": ("keys/", {"name": "Bot"}, ApiKey),
    "invitation": ("members/", {"role": 1}, AccessLink),
    "password link": ("members/{member}/password/", {}, AccessLink),
    "account code": ("discord/account/", {}, DiscordCode),
    "server code": ("discord/server/", {}, DiscordCode),
}


def shown(response):
    found = re.search(r'id="secret"[^>]*>([^<]+)<', response.text)
    return found and found[1]


def whole_database():
    """With the cache's entries decoded, as Django keeps them in base 64."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT value FROM evenside_cache")
        rows = [base64.b64decode(value) for (value,) in cursor.fetchall()]
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return repr(rows)


@pytest.mark.parametrize("name", FORMS)
def test_a_double_tap_makes_one_and_a_reload_none(owner_client, league, name):
    path, data, model = FORMS[name]
    path = SETTINGS + path.format(member=league.memberships.get().pk)
    owner_client.post(path, data | {"submission": "one"})
    made = list(model.objects.values())
    # The browser gives up the first answer, with its cookie, when it sends the second.
    owner_client.cookies.pop("secret_ticket", None)
    answer = owner_client.post(path, data | {"submission": "one"})
    assert answer.status_code == 302
    stored = whole_database() + repr(dict(owner_client.session))

    page = owner_client.get(answer.url)
    assert re.search(r"[\w-]{43}", shown(page))[0] not in stored
    assert "no-store" in page["Cache-Control"]
    assert shown(owner_client.get(answer.url)) is None
    assert (len(made), list(model.objects.values())) == (1, made)
    assert shown(owner_client.post(path, data | {"submission": "two"}, follow=True)) not in (
        None,
        shown(page),
    )


def test_whoever_logs_in_next_in_that_browser_sees_nothing(owner_client, league):
    answer = owner_client.post(SETTINGS + "keys/", {"name": "Bot", "submission": "one"})
    owner_client.force_login(add_member(league, "oscar"))
    assert shown(owner_client.get(answer.url)) is None


def test_reloading_in_a_browser(owner_page, live_server):
    page = owner_page
    page.goto(f"{live_server.url}{SETTINGS}keys/")
    page.get_by_label("Name").fill("Bot")
    page.get_by_role("button", name="Create key").click()
    expect(page.locator("#secret")).to_contain_text("evs_")
    page.reload()
    assert (page.locator("#secret").count(), ApiKey.objects.count()) == (0, 1)
