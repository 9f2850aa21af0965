"""Every route, as every kind of caller, with another league's data planted beside."""

import io
import zipfile
from copy import deepcopy

import pytest
import time_machine
from django.contrib import admin
from django.core.cache import caches
from django.db import connection, reset_queries, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse
from django.utils import timezone

from league.models import Job, Role
from league.queries.leagues import find_mode
from league.services.keys import revoke_api_key
from league.services.leagues import create_mode, update_league
from matchmaking.algorithms.request import REMEMBERED_GAMES
from matchmaking.lobbies.opening import new_turn
from matchmaking.lobbies.results import record_result
from matchmaking.nights.queries import live_night
from matchmaking.queues.ready_checks import ready
from tests.evenside.access import table
from tests.evenside.access.world import FOREIGN, HOSTILE, plant, routes
from tests.support import queues
from tests.support.fixtures import LeagueAPI
from tests.support.leagues import ACTOR, add_member, play, settle
from tests.support.lobbies import create_lobby
from tests.support.sharing import shared_rows
from tests.support.stats import add_shooter_history
from tests.support.walking import long_queries, pad_history

# One worker takes them all, and plants the leagues once.
pytestmark = pytest.mark.xdist_group("access")

ROLES = [None, "visitor", "player", "organizer", "owner"]
PAGE_ROLES = {name: role for role, names in table.PAGES.items() for name in names.split()}
API_ROLES = {f"api:{name}": roles for roles, names in table.API.items() for name in names.split()}
PAGES = [route for route in routes() if route.name in PAGE_ROLES]
API = [route for route in routes() if route.name in API_ROLES]
# An empty form mostly draws the page again, so only these send one. Everyone does where they are refused.
POSTING_TO_OPEN_PAGES = ("owner", "claimed", "anonymous, in public")
# No everyday page or read may need more, however large the league.
MAX_QUERIES = 45
# The planted night has a round, courts and a cup at once, and anonymising reads every kind of text.
HEAVIER = dict.fromkeys(["front", "night", "night_recap", "big_screen", "tidying-mentions"], 56)
HEAVIER["anonymise_player"] = 62
# They search every text, look for a stat that may be in no game, or sort every report.
READING_ALL = ("anonymise_player", "api:tidying-mentions", "stat_settings", "api:report-list")


@pytest.fixture(scope="module")
def planted(django_db_setup, django_db_blocker):
    with shared_rows(django_db_blocker):
        yield {"theirs": plant("theirs", FOREIGN), "ours": plant("ours", HOSTILE), "at": timezone.now()}


@pytest.fixture
def ours(planted, db):
    """As if just planted: no deadline has come nearer, and no request has been counted."""
    for name in ("process", "answers"):
        caches[name].clear()
    with time_machine.travel(planted["at"]):
        yield deepcopy(planted["ours"])


@pytest.fixture
def theirs(planted, db):
    return deepcopy(planted["theirs"])


@pytest.fixture(scope="class")
def jobs_done(planted, django_db_blocker):
    """Have the jobs behind the pages done, so that they show their results."""
    ours = planted["ours"]
    with shared_rows(django_db_blocker):
        with time_machine.travel(planted["at"]):
            client = logged_in(ours.users["owner"])
            for route in PAGES:
                client.get(route.url("ours", ours.ids))
            settle()
        yield


def logged_in(user, **options):
    client = Client(raise_request_exception=False, **options)
    if user:
        client.force_login(user)
    return client


def attempt(client, method, url, **options):
    """Whatever it changes is taken back."""
    with transaction.atomic():
        response = getattr(client, method)(url, **options)
        response.body = body_of(response)
        transaction.set_rollback(True)
    return response


def body_of(response):
    content = b"".join(response.streaming_content) if response.streaming else response.content
    if content.startswith(b"PK"):
        workbook = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(workbook.read, workbook.namelist()))
    return content.decode()


def turned_away(response):
    return response.status_code in (401, 403, 404) or "/login/" in response.get("Location", "")


def faults(response, allowed):
    if response.status_code >= 500:
        yield "fails"
    elif response.status_code != 405 and turned_away(response) == allowed:
        yield f"answers {response.status_code}"
    if FOREIGN.lower() in response.body.lower():
        yield "shows the other league"
    if "<xss>" in response.body and "html" in response.get("Content-Type", ""):
        yield "shows a name as markup"


def test_every_route_is_in_the_table():
    listed = [*table.SITE.split(), *PAGE_ROLES, *API_ROLES]
    assert sorted(listed) == sorted(route.name for route in routes() if not route.name.startswith("admin:"))


def faults_of_pages(ours, caller, client, role):
    for route in PAGES:
        allowed = ROLES.index(role) >= ROLES.index(PAGE_ROLES[route.name])
        for method in route.methods:
            response = attempt(client, method, route.url("ours", ours.ids))
            yield from (f"{method} {route.name} as {caller}: {fault}" for fault in faults(response, allowed))
            if allowed and response.status_code == 200 and caller not in POSTING_TO_OPEN_PAGES:
                break


def on_device(secret):
    client = logged_in(None)
    client.cookies["device"] = secret
    return client


def test_pages_without_an_account(ours, theirs):
    roles = {"claimed": "player", "own link": "player", "onlooker": "visitor", "put out": None}
    found = list(faults_of_pages(ours, "their player", on_device(theirs.browsers["claimed"]), None))
    for kind, role in roles.items():
        found += faults_of_pages(ours, kind, on_device(ours.browsers[kind]), role)
    tablet = on_device(ours.browsers["tablet"])
    for route in PAGES:
        for method in route.methods:
            response = attempt(tablet, method, route.url("ours", ours.ids))
            if route.name in table.TABLET.split():
                found += (f"{method} {route.name} as a tablet: {fault}" for fault in faults(response, True))
            elif response.get("Location") != "/leagues/ours/record/":
                found.append(f"{method} {route.name} as a tablet: answers {response.status_code}")
    assert not found, "\n".join(found)


def test_the_group_link_is_shown_to_members_alone(ours):
    update_league(ours.league, ACTOR, is_public=True)
    token, read_key = ours.league.group_link.token, LeagueAPI(ours.league, can_write=False)
    callers = [(logged_in(None), PAGES), (on_device(ours.browsers["tablet"]), PAGES), (read_key, API)]

    def showing(client, group):
        return {
            route.name for route in group if token in attempt(client, "get", route.url("ours", ours.ids)).body
        }

    assert [showing(*caller) for caller in callers] == [set(), set(), set()]
    assert {"sign_ups", "night", "lobby", "round"} <= showing(on_device(ours.browsers["claimed"]), PAGES)


def faults_of_api(ours, caller, client, headers, *roles):
    """The roles are for reading and for writing."""
    for route in API:
        for method in route.methods:
            writes = method != "get"
            allowed = ROLES.index(roles[writes]) >= ROLES.index(API_ROLES[route.name][writes])
            response = attempt(client, method, route.url("ours", ours.ids), headers=headers)
            yield from (f"{method} {route.name} as {caller}: {fault}" for fault in faults(response, allowed))


def test_api_with_a_write_key(ours):
    found = list(faults_of_api(ours, "a write key", LeagueAPI(ours.league), {}, "organizer", "organizer"))
    assert not found, "\n".join(found)


def test_api_as_everyone_else(ours, theirs):
    write_key, revoked = LeagueAPI(ours.league), LeagueAPI(ours.league)
    revoke_api_key(revoked.key, ACTOR)
    update_league(ours.league, ACTOR, is_public=True)
    as_player = {"On-Behalf-Of": f"id:{ours.ids['players']}"}
    put_out = ours.league.players.get(is_put_out=True)
    callers = {
        "anonymous": (logged_in(None), {}, None, None),
        "an owner's session": (logged_in(ours.users["owner"]), {}, None, None),
        "a player's device": (on_device(ours.browsers["claimed"]), {}, None, None),
        "a key for someone put out": (write_key, {"On-Behalf-Of": f"id:{put_out.pk}"}, None, None),
        "their key": (LeagueAPI(theirs.league), {}, None, None),
        "a revoked key": (revoked, {}, None, None),
        "a read key": (LeagueAPI(ours.league, can_write=False), {}, "player", None),
        "a key for a player": (write_key, as_player, "player", "player"),
    }
    found = [fault for caller, how in callers.items() for fault in faults_of_api(ours, caller, *how)]
    assert not found, "\n".join(found)


def test_another_leagues_ids_are_not_found_even_for_an_owner_of_both(ours, theirs):
    add_member(theirs.league, ours.users["owner"].username, Role.OWNER)
    found = []
    for group, client in ((PAGES, logged_in(ours.users["owner"])), (API, LeagueAPI(ours.league))):
        for route in (route for route in group if route.subject):
            for method in route.methods:
                response = attempt(client, method, route.url("ours", theirs.ids))
                # An empty body may be refused before the id is looked at.
                # A form's address, opened as a page, leads home before the id is looked at too.
                if response.get("Location") != "/leagues/ours/" and response.status_code not in (
                    404,
                    405,
                    *([400] if method != "get" else []),
                ):
                    found.append(f"{method} {route.name}: answers {response.status_code}")
    assert not found, "\n".join(found)


def admin_urls(ours):
    """(address, whether an organizer of ours may open it)"""
    yield reverse("admin:index"), True
    yield reverse("admin:autocomplete") + "?app_label=league&model_name=team&field_name=players", True
    for model, model_admin in admin.site._registry.items():
        stem = f"admin:{model._meta.app_label}_{model._meta.model_name}_"
        for_organizers = not stem.startswith(table.SITE_OWNERS_ADMIN)
        yield reverse(stem + "changelist"), for_organizers
        yield reverse(stem + "changelist") + "?q=o", for_organizers
        if not for_organizers:
            continue
        own = model.objects.filter(**{model_admin.league_path: ours.league.pk})
        yield reverse(stem + "change", args=[own.first().pk]), True
        yield reverse(stem + "add"), None
        for page in ("change", "delete", "history"):
            yield reverse(stem + page, args=[model.objects.exclude(pk__in=own).first().pk]), None


def test_admin(ours):
    found = []
    for role in (None, "player", "organizer"):
        client = logged_in(ours.users.get(role))
        for url, for_organizers in admin_urls(ours):
            response = attempt(client, "get", url, follow=role == "organizer")
            # Where None, the page may be refused or not, so long as it shows nothing foreign.
            allowed = role == "organizer" and (
                not turned_away(response) if for_organizers is None else for_organizers
            )
            found.extend(f"{url} as {role}: {fault}" for fault in faults(response, allowed))
    assert not found, "\n".join(found)


def test_forms_need_their_csrf_token_and_pages_allow_no_inline_script(ours):
    client = logged_in(ours.users["owner"], enforce_csrf_checks=True)
    for route in PAGES:
        assert client.post(route.url("ours", ours.ids)).status_code == 403, route.name
    policy = client.get("/leagues/ours/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "script-src" not in policy


def count_queries(client, url, enough=0):
    """With its job done and its caches filled, unless it takes no more than `enough` even with them empty."""

    def count():
        # The log is of limited length, and a full one would show no more queries.
        reset_queries()
        with CaptureQueriesContext(connection) as queries:
            client.get(url)
        return len(queries)

    first = count()
    if Job.objects.filter(status=Job.Status.WAITING).exists():
        settle()
        first = count()
    return first if first <= enough else count()


@pytest.mark.usefixtures("jobs_done")
class TestWithJobsDone:
    def test_pages_open_to_an_owner(self, ours):
        found = list(faults_of_pages(ours, "owner", logged_in(ours.users["owner"]), "owner"))
        assert not found, "\n".join(found)

    def test_pages_as_everyone_else(self, ours, theirs):
        key = {"Authorization": f"Bearer {LeagueAPI(ours.league).secret}"}
        outsiders = {
            "anonymous": logged_in(None),
            "a write key": logged_in(None, headers=key),
            "their organizer": logged_in(add_member(theirs.league, "outsider")),
        }
        found = []
        for caller, client in outsiders.items():
            found += faults_of_pages(ours, caller, client, None)
        for role in sorted(ours.users.keys() - {"owner"}):
            found += faults_of_pages(ours, role, logged_in(ours.users[role]), role)
        update_league(ours.league, ACTOR, is_public=True)
        for caller in ("anonymous", "their organizer"):
            found += faults_of_pages(ours, f"{caller}, in public", outsiders[caller], "visitor")
        assert not found, "\n".join(found)

    def test_query_counts_do_not_grow_with_the_league(self, ours):
        mode, owner, key = find_mode(ours.league), logged_in(ours.users["owner"]), LeagueAPI(ours.league)
        lists = [reverse(route.name) for route in routes() if route.name.endswith("_changelist")]
        reads = dict.fromkeys(lists, owner) | {
            route.url("ours", ours.ids): client
            for group, client in ((PAGES, owner), (API, key))
            for route in group
            if "get" in route.methods and "export" not in route.name
        }
        before = {url: count_queries(client, url) for url, client in reads.items()}

        names = [f"More{number}" for number in range(30)]
        add_shooter_history(mode, 120, [f"A{HOSTILE}", *names])
        for start in range(0, 24, 4):
            record_result(create_lobby(mode, ACTOR, names[start : start + 4]), ACTOR, ranks=[1, 2])
        settle()

        after = {url: count_queries(client, url, enough=before[url]) for url, client in reads.items()}
        most = {
            url: min(count, HEAVIER.get(resolve(url).url_name, MAX_QUERIES)) for url, count in before.items()
        }
        assert {url: (before[url], count) for url, count in after.items() if count > most[url]} == {}

    @pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")
    def test_nothing_everyday_goes_through_the_whole_history(self, ours):
        mode, owner, key = find_mode(ours.league), logged_in(ours.users["owner"]), LeagueAPI(ours.league)
        phone, player = on_device(ours.browsers["claimed"]), ours.ids["players"]
        create_mode(ours.league, ACTOR, "Second")
        # Making teams looks back until it has found so many of their games.
        for _ in range(REMEMBERED_GAMES):
            play(mode, "One Two", "Three Four")
        queue = ours.league.queues.get()
        pad_history(queue, ours.league.players.last())
        reads = [
            (client, route.url("ours", ours.ids))
            for group, client in ((PAGES, owner), (API, key), (PAGES, phone))
            for route in group
            if "get" in route.methods and "export" not in route.name and route.name not in READING_ALL
        ]
        for page in ("?", "table/?", "games/?", f"players/{player}/?", f"games/?player={player}&"):
            reads += [(owner, f"/leagues/ours/{page}{query}") for query in ("", "overall")]
        reads.append((key, f"/api/v1/leagues/ours/games/?player=id:{player}"))

        with long_queries() as found:
            play(mode, "One Two", "Three Four")
            record_result(create_lobby(mode, ACTOR, ["One", "Two"]), ACTOR, ranks=[1, 2])
            queues.join(queue, "Three", "Four", rejoins=True)
            check = queue.ready_checks.first()
            ready(check, ACTOR, *(ticket.player for ticket in check.tickets.all()))
            record_result(queue.lobbies.first(), ACTOR, ranks=[1, 2])
            new_turn(mode, live_night(mode))
            settle()
            for client, url in reads:
                client.get(url)
        assert [sql.partition(" FROM ")[2][:500] for sql in found] == []
        with long_queries() as found:
            mode.games.count()
        assert found
