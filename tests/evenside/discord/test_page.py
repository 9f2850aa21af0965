"""The Discord page, and its routes in the API."""

from playwright.sync_api import expect

from league.models import Role
from league.services.leagues import create_league
from tests.evenside.discord.support import GUILD, MANAGE_SERVER, WEBHOOK
from tests.support.browser import fits_the_screen
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, add_member, settle

PAGE = "/leagues/crew/settings/discord/"


def test_an_organizer_sets_discord_up_and_a_player_logs_in(
    owner_page, live_server, discord, players, settings
):
    page, admin = owner_page, discord.user("Annie", permissions=MANAGE_SERVER)
    settings.SITE_URL = live_server.url
    page.goto(live_server.url + PAGE)
    page.get_by_role("button", name="Make a code to bind a server").click()
    admin.says("bind", code=page.locator("#secret").inner_text().removeprefix("/bind code:"))
    admin.says("claim", player="Ana")
    page.reload()
    page.get_by_role("button", name="Approve").click()
    page.get_by_role("link", name="Add a webhook").click()
    page.get_by_label("Address").fill(WEBHOOK)
    page.get_by_role("button", name="Add the webhook").click()
    expect(page.get_by_text("A greeting is on its way")).to_be_visible()
    settle()
    expect(page.get_by_text("Sent", exact=True)).to_be_visible()
    assert fits_the_screen(page)
    page.get_by_label("Ready checks").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Results")).to_be_checked()
    expect(page.get_by_label("Ready checks")).not_to_be_checked()

    page.context.clear_cookies()
    page.goto(admin.says("login").text.splitlines()[0].strip("<>"))
    page.get_by_role("button", name="Log in as ana").click()
    expect(page).to_have_url(f"{live_server.url}/leagues/crew/")


def test_a_player_sees_only_their_own_account(guild, league, players, channel, client):
    guild.user("Eve").says("claim", player="Ana")
    client.force_login(add_member(league, "pat", Role.PLAYER))
    page = client.get(PAGE).text
    assert "Your account" in page and "Webhook" not in page and "says they are" not in page
    for path in ("server/", "bot/", f"claims/{league.discord_claims.get().pk}/"):
        assert client.post(PAGE + path).status_code == 403


def test_the_api_does_what_the_page_does(discord, api, league, players, stand_in):
    ana, eve = discord.user("Annie", permissions=MANAGE_SERVER), discord.user("Eve")
    ana.says("bind", code=api.post("discord/server/").json()["secret"])
    assert api.put("discord/webhook/", {"address": WEBHOOK}).json()["server_id"] == GUILD
    settle()
    assert [row["status"] for row in api.get("discord/deliveries/").json()["results"]] == ["sent"]

    ana.says("claim", player="Ana")
    eve.says("claim", player="Bo")
    first, second = (f"discord/claims/{row['id']}/" for row in api.get("discord/claims/").json()["results"])
    assert LeagueAPI(create_league(ACTOR, "Other")).post(f"{first}approve/").status_code == 404
    assert LeagueAPI(league, can_write=False).get("discord/claims/").status_code == 403
    assert (api.post(f"{first}approve/").status_code, api.delete(second).status_code) == (204, 204)
    assert league.players.exclude(discord_id="").get().name == "Ana"

    api.delete("discord/server/")
    api.delete("discord/webhook/")
    assert api.get("discord/").json() | {"server_id": None, "webhook_id": None} == api.get("discord/").json()
