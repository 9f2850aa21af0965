"""Webhooks to sites other than Discord. Each is a server on loopback, and names resolve as a test says."""

import base64
import hashlib
import hmac
import re
import socket
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from evenside.models.webhooks import Announcement, Webhook
from evenside.webhooks import addresses, client, services
from evenside.webhooks.announcements import ANNOUNCERS
from evenside.webhooks.formats import FORMATS
from league.work.dispatch import without_waking
from league.work.threads import ThreadRunner
from matchmaking.lobbies.results import record_result
from matchmaking.queues import ready_checks
from matchmaking.wishes.services import add_wish
from tests.support.leagues import ACTOR, play, settle
from tests.support.opinions import opine
from tests.support.queues import join, make_queue
from tests.support.receivers import Receiver
from tests.support.servers import sign_own_certificate, wait_until


@pytest.fixture
def site(resolver, settings):
    """The operator has allowed its name."""
    resolver["hooks.test"], settings.WEBHOOK_HOSTS = "127.0.0.1", ["hooks.test"]
    with Receiver().running() as server:
        server.address = f"http://hooks.test:{server.server_port}/hook/s3cret"
        yield server


def add(league, url, *args):
    return services.add_webhook(services.checked_webhook(league, url, *args), ACTOR)


def log_of(webhook):
    return list(webhook.announcements.order_by("pk").values_list("status", "attempts"))


def test_json_is_signed_by_the_spec_and_its_secret_is_shown_once(api, mode, site):
    entry, once = {"url": site.address, "actions": ["game.recorded", "ratings"]}, {"Idempotency-Key": "1"}
    added = api.post("webhooks/", entry, headers=once)
    secret, path = added.json()["secret"], f"webhooks/{added.json()['id']}/"
    assert (added.status_code, api.post("webhooks/", entry, headers=once).json()["secret"]) == (201, None)
    game = play(mode, "Ana", "Bo")
    settle()
    assert api.post(f"{path}test/").status_code == 202
    settle()

    assert [each.body["type"] for each in site.heard] == [
        "game.recorded",
        "ratings.caught_up",
        "webhook.tested",
    ]
    for each in site.heard:
        signed = f"{each.headers['webhook-id']}.{each.headers['webhook-timestamp']}.".encode() + each.raw
        digest = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, hashlib.sha256)
        assert each.headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"
    data = site.heard[0].body["data"]
    assert (data["subject_id"], data["league"], sorted(data["names"].values())) == (
        game.pk,
        "crew",
        ["Ana", "Bo"],
    )
    assert [row["status"] for row in api.get(f"{path}deliveries/").json()["results"]] == ["sent"] * 3
    shown = "".join(api.get(each).text for each in ("webhooks/", path, "events/"))
    assert secret not in shown and "s3cret" not in shown


def test_a_retry_has_the_same_id_and_410_ends_it_until_a_test(league, mode, site, clock):
    webhook, site.answers = add(league, site.address, "json", ["game"]), [(503, ""), (200, ""), (410, "")]
    for _ in range(3):
        play(mode, "Ana", "Bo")
    for _ in range(3):
        settle()
        clock.shift(5)
    assert len({each.headers["webhook-id"] for each in site.heard[:2]}) == 1
    assert log_of(webhook) == [("sent", 2), ("failed", 1), ("failed", 0)]
    play(mode, "Ana", "Bo")
    services.send_test(webhook, ACTOR)
    settle()
    assert [each.body["type"] for each in site.heard[3:]] == ["webhook.tested"]


@pytest.mark.parametrize(
    "host",
    [
        *(
            "127.0.0.1",
            "localhost",
            "2130706433",
            "0x7f.1",
            "0.0.0.0",
            "[::1]",
            "[::ffff:127.0.0.1]",
            "[::127.0.0.1]",
        ),
        *("inside.test", "user:hooks.test@inside.test", "a.localhost", "printer.local"),
    ],
)
def test_an_address_that_leads_inside_is_refused(api, site, resolver, host):
    resolver["inside.test"] = "127.0.0.1"
    answer = api.post("webhooks/", {"url": f"http://{host}:{site.server_port}/"})
    assert (answer.status_code, answer.json()["errors"][0]["code"], site.heard) == (
        400,
        "private_address",
        [],
    )


@pytest.mark.parametrize(
    "address", ["10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "fd00::1", "fec0::1"]
)
def test_so_is_a_name_on_any_private_network(api, resolver, address):
    resolver["inside.test"] = address
    assert (
        api.post("webhooks/", {"url": "https://inside.test/"}).json()["errors"][0]["code"]
        == "private_address"
    )


def test_so_is_the_hosts_own_public_address(api, resolver, monkeypatch):
    assert addresses.is_own("127.0.0.1") and not addresses.is_own("192.0.2.1")
    resolver |= {"own.test": "11.0.0.1", "other.test": "11.0.0.2"}
    monkeypatch.setattr(addresses, "is_own", "11.0.0.1".__eq__)
    assert [
        api.post("webhooks/", {"url": f"https://{name}.test/"}).status_code for name in ("own", "other")
    ] == [400, 201]


@pytest.mark.parametrize(
    "url",
    [
        "",
        "hooks.test",
        "ftp://hooks.test/",
        "http://",
        "http://a b/",
        "http://a:x/",
        "http://[/",
        "http://a\0/",
        "http://.a/",
    ],
)
def test_what_is_no_address_is_refused(api, resolver, url):
    assert api.post("webhooks/", {"url": url}).status_code == 400


def test_a_name_that_turns_private_later_is_sent_nothing(league, mode, site, resolver):
    webhook = add(league, f"http://later.test:{site.server_port}/", "json", ["game"])
    resolver["later.test"] = "127.0.0.1"
    play(mode, "Ana", "Bo")
    settle()
    assert (site.heard, log_of(webhook)) == ([], [("failed", 1)])
    assert "private network" in webhook.announcements.get().outcome


def test_a_public_name_is_called_at_its_checked_address_and_must_have_its_certificate(
    league, resolver, monkeypatch, tmp_path
):
    # No call leaves this host: those for the public address are put through to the test's own server.
    resolver |= dict.fromkeys(["right.test", "wrong.test"], "11.0.0.2")
    connect, called = socket.socket.connect, set()
    monkeypatch.setattr(
        socket.socket, "connect", lambda self, to: called.add(to[0]) or connect(self, ("127.0.0.1", to[1]))
    )
    sign_own_certificate(tmp_path, "right.test")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "cert"))
    server, tls = Receiver(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    server.socket = tls.wrap_socket(server.socket, server_side=True)
    with server.running():
        right, wrong = (
            add(league, f"https://{host}.test:{server.server_port}/", "slack") for host in ("right", "wrong")
        )
        settle()
    assert (log_of(right), log_of(wrong), called) == ([("sent", 1)], [("waiting", 1)], {"11.0.0.2"})
    assert [each.headers["Host"] for each in server.heard] == [f"right.test:{server.server_port}"]
    assert "SSLError" in wrong.announcements.get().outcome


def test_neither_a_redirect_nor_a_proxy_is_followed(league, mode, site, monkeypatch):
    with Receiver().running() as inside:
        monkeypatch.setenv("HTTP_PROXY", inside.url)
        monkeypatch.delenv("NO_PROXY", raising=False)
        monkeypatch.delenv("no_proxy", raising=False)
        webhook, site.answers = (
            add(league, site.address, "json", ["game"]),
            [(307, "", {"Location": inside.url})],
        )
        play(mode, "Ana", "Bo")
        settle()
        assert (len(site.heard), inside.heard, log_of(webhook)) == (1, [], [("failed", 1)])


def test_destinations_that_never_answer_delay_no_other(transactional_db, league, mode, site):
    release = threading.Event()
    with Receiver().running() as dead, without_waking():
        dead.answer = lambda request: (release.wait(), (None, None))[1]
        for number in range(services.MOST_WEBHOOKS - 1):
            add(league, f"http://hooks.test:{dead.server_port}/{number}", "json", ["game"])
        add(league, site.address, "json", ["game"])
        play(mode, "Ana", "Bo")
        runner = ThreadRunner()
        runner.start()
        try:
            wait_until(lambda: site.heard and len(dead.heard) >= 9, "the deliveries")
            assert not Announcement.objects.exclude(webhook__url=site.address).filter(attempts__gt=0).exists()
        finally:
            release.set()
            runner.stop()


@pytest.mark.parametrize("start", [b"HTTP/1.1 ", b"HTTP/1.1 500 No\r\nContent-Length: 4000\r\n\r\n"])
def test_an_answer_that_drips_is_hung_up_on(league, site, monkeypatch, start):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.1)

    def drip(listener):
        with listener.accept()[0] as caller, pytest.raises(ConnectionError):
            caller.sendall(start)
            for _ in range(3000):
                caller.sendall(b"2")
                time.sleep(0.01)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as other_side:
        dripping = other_side.submit(drip, listener)
        webhook = add(league, f"http://hooks.test:{listener.getsockname()[1]}/", "slack")
        settle()
        dripping.result()
    assert log_of(webhook) == [("waiting", 1)]


NAMES = ["<!channel>", "@channel", "*a* _b_ `c`", "<http://x|y> &amp; :tada: ~town #tag"]


@pytest.mark.parametrize("format", ["slack", "mattermost"])
def test_in_a_chat_names_ping_nobody_and_format_nothing(league, mode, players, site, clock, format, settings):
    settings.SITE_URL = "https://league.example.org"
    add(league, site.address, format)
    for name, player in zip(NAMES, players.values(), strict=False):
        league.players.filter(pk=player.pk).update(name=name, key=name, discord_id=str(player.pk))
    join(make_queue(mode), *NAMES)
    clock.shift(2)
    settle()
    text = site.heard[1].body["text"]
    assert not re.search(r"[<>`]|@\w|:tada|/ready", re.sub(r"\\`|`c`", "", text))
    assert re.search(r"loses their place at \d\d:\d\d:\d\d\.", text) and text.endswith("/leagues/crew/")
    if format == "slack":
        assert site.heard[1].body["mrkdwn"] is False
        assert (
            "&lt;!channel&gt;, @\u200bchannel, *a* _b_ `c`, &lt;http:\u200b//x|y&gt; &amp;amp; :\u200btada:"
            in text
        )
    else:
        assert (
            r"\*a\* \_b\_ \`c\`, &lt;http:" in text and r"\~town \#tag" in text and text.startswith("**2v2**")
        )


def test_slack_gets_one_message_a_second_and_stops_when_it_says_so(league, mode, site, time_machine):
    time_machine.move_to(league.created_at, tick=False)
    webhook, site.answers = add(league, site.address, "slack"), [(200, "ok"), (404, "no_service")]
    play(mode, "Ana", "Bo")
    settle()
    assert len(site.heard) == 1
    time_machine.shift(1)
    settle()
    assert (
        Webhook.objects.get().is_gone
        and webhook.announcements.first().outcome == "Slack answered 404: no_service."
    )


@pytest.mark.parametrize("format", ["json", "mattermost"])
def test_no_private_wish_opinion_or_password_leaves(league, mode, players, site, format):
    add(league, site.address, format)
    add_wish(mode, ACTOR, "apart", [players[name] for name in ("Ana", "Bo", "Cy")], must=True)
    opine(mode, ["Ana"], list(players))
    queue = make_queue(mode, locks_lobbies=True, server="our-server")
    join(queue, "Ana", "Bo", "Cy", "Di")
    lobby = ready_checks.ready(queue.ready_checks.get(), ACTOR, *list(players.values())[:4]).lobby
    password = lobby.details.password
    assert lobby.broken_wishes
    settle()
    record_result(lobby, ACTOR, ranks=[1, 2])
    settle()
    sent = b"".join(each.raw for each in site.heard).decode()
    assert "Ana" in sent and not re.search(f"apart|wish|opinion|our-server|{password}", sent, re.I)


def test_whatever_a_chat_hears_a_program_can():
    assert set(ANNOUNCERS) <= set(FORMATS["json"].actions)


def test_only_events_that_its_format_has_can_be_chosen(api, site):
    for entry in ({"actions": ["wish.added"]}, {"actions": ["ratings"], "format": "slack"}):
        answer = api.post("webhooks/", {"url": site.address, **entry})
        assert answer.json()["errors"][0]["code"] == "unknown_action"
    path = f"webhooks/{api.post('webhooks/', {'url': site.address}).json()['id']}/"
    assert api.post("webhooks/", {"url": site.address}).status_code == 409
    assert api.patch(path, {"actions": ["tier"]}).json()["actions"] == ["tier"]
    assert (api.delete(path).status_code, api.get("webhooks/").json()["results"]) == (204, [])


def test_the_page_adds_chooses_tests_and_removes(owner_client, league, site):
    page = "/leagues/crew/settings/webhooks/"
    assert "private network" in owner_client.post(page, {"url": site.url}).text
    for _ in ("tap", "tap"):
        shown = owner_client.post(page, {"url": site.address, "submission": "1"}, follow=True).text
        assert league.webhooks.get().secret in shown
    assert "whsec_" not in owner_client.get(page).text
    page += f"{league.webhooks.get().pk}/"
    owner_client.post(page, {"actions": ["game", "tier"]})
    for _ in ("tap", "tap"):
        owner_client.post(page, {"test": ""})
    settle()
    assert (league.webhooks.get().actions, len(site.heard)) == (["game", "tier"], 1)
    assert "Sent" in owner_client.get(page).text
    owner_client.post(page, {"remove": ""})
    assert not league.webhooks.exists()
