from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from evenside.models import Receipt
from evenside.tidying import anonymising
from evenside.tidying.aliases import add_alias
from evenside.tidying.anonymising import anonymise_player, mentions_of
from evenside.tidying.mentions import Identity, Setting, Text
from league.actors import Actor
from league.errors import NotAllowed
from league.models import Role
from league.services import members
from league.services.games import edit_game
from league.services.players import create_player, update_player
from matchmaking.queues.services import create_queue
from tests.support.browser import fits_the_screen
from tests.support.leagues import ACTOR, add_member, play, result

THEIRS, OTHERS, LABEL = Setting.THEIRS, Setting.OTHERS, Setting.LABEL


@pytest.mark.parametrize(
    ("name", "setting", "words", "marked"),
    [
        ("Will", OTHERS, "We will replay", "We ? replay"),
        ("Will", OTHERS, "Thanks to Will", "Thanks to ?"),
        ("Will", THEIRS, "Will was late, so we will replay", "! was late, so we ? replay"),
        ("Will", THEIRS, "Close. Will we replay? Ask Will.", "Close. ? we replay? Ask !."),
        ("Will", THEIRS, "Will’s serve beat Will Jones", "!’s serve beat ? Jones"),
        ("Will", THEIRS, "Willow and Will Baker watched", "Willow and Will Baker watched"),
        ("Will", LABEL, "Will bot", "! bot"),
        ("will", THEIRS, "we will replay", "we ? replay"),
        ("May", THEIRS, "Put off until May", "Put off until ?"),
        ("Ada King", OTHERS, "Ada King came, and Ada sang", "! came, and ? sang"),
        ("The Rock", THEIRS, "the rock broke the net", "? broke the net"),
        ("x_will_x", OTHERS, "gg x_will_x", "gg !"),
        ("de_dust2", OTHERS, "de_dust2", "?"),
        ("O'Neil", THEIRS, "Ask O’Neil", "Ask !"),
        ("李雷", THEIRS, "李雷迟到了", "?迟到了"),
        ("7", THEIRS, "Lost 7-10", "Lost ?-10"),
        ("Will", OTHERS, "<@80351110224678912> left", "<@!> left"),
    ],
)
def test_what_is_surely_the_person_and_what_may_be(name, setting, words, marked):
    """A "!" stands for a sure mention, and a "?" for a doubtful one."""
    identity = Identity([name], [], ["80351110224678912"], others=["Will Baker"])
    sure = identity.replaced(Text(words, setting, ""), "!", lambda mention: mention.is_sure)
    assert identity.replaced(Text(sure, setting, ""), "?", lambda mention: True) == marked


def texts(game):
    game.refresh_from_db()
    return game.map, game.notes


def everything_stored():
    models = (model for model in apps.get_models() if model._meta.label != "league.User")
    return repr([list(model._base_manager.values_list()) for model in models])


def test_only_what_is_surely_them_changes_unasked(api, league, mode):
    own = play(mode, "Will", "Ana", map="Will's garden", notes="Will scored twice")
    edit_game(own, ACTOR, result("Will", "Ana", map="Will's garden", notes="Will was late; we will replay"))
    teams = [{"players": ["Ana"], "rank": 1}, {"players": ["Will"], "rank": 2}]
    body, once = {"teams": teams, "notes": "We will replay"}, {"Idempotency-Key": "once"}
    api.post("games/", body, headers=once)
    key = api.post("keys/", {"name": "Will's bot", "can_write": True}).json()
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {key['secret']}")
    others = play(mode, "Ana", "Bo", notes="We will replay")
    will = update_player(league.players.get(name="Will"), ACTOR, user=add_member(league, "wsmith"))
    members.set_role(league.memberships.get(), Actor("Owner", Role.OWNER), Role.PLAYER)
    api.post("players/", {"name": "Cy"})

    for _ in range(2):
        assert api.post(f"players/{will.pk}/anonymise/").json()["name"] == "Former player 1"

    assert texts(own) == ("Former player 1's garden", "Former player 1 was late; we will replay")
    assert texts(others) == ("", "We will replay")
    assert league.api_keys.get(pk=key["id"]).name == "Former player 1's bot"
    stored = everything_stored()
    assert ("Will" in stored, "wsmith" in stored, "We Former" in stored) == (False, False, False)


def test_the_organizer_settles_each_mention(api, league, mode):
    own = play(mode, "Will", "Ana", map="Will's Peak")
    others = play(mode, "Ana", "Bo", notes="will says we will replay")
    queue = create_queue(mode, ACTOR, "Will's night")
    route = f"players/{league.players.get(name='Will').pk}/"
    found = api.get(f"{route}mentions/").json()["results"]
    assert [(each["before"], each["name"], each["after"], each["is_sure"]) for each in found] == [
        ("", "will", " says we will replay", False),
        ("will says we ", "will", " replay", False),
        ("", "Will", "'s night", False),
        ("", "Will", "'s Peak", True),
    ]
    assert found[0]["where"] == f"The notes of game {others.pk}"
    person, _, night, peak = (each["id"] for each in found)

    stale = api.post(f"{route}anonymise/", {"replace": [person, "since edited"]})
    assert (stale.status_code, texts(others)[1]) == (409, "will says we will replay")
    api.post(f"{route}anonymise/", {"replace": [person, night], "keep": [peak]})

    queue.refresh_from_db()
    assert (texts(own)[0], queue.name) == ("Will's Peak", "Former player 1's night")
    assert texts(others)[1] == "Former player 1 says we will replay"
    assert not any(text in everything_stored() for text in ("will says", "Will's night"))


def test_a_map_that_others_play_on_is_in_doubt(league, mode):
    play(mode, "King", "Ana", map="King's Row")
    play(mode, "Bo", "Ana", map="King's Row")
    assert [each.is_sure for each in mentions_of(league.players.get(name="King"))] == [False]


def test_undoing_an_import_brings_no_forgotten_name_back(api, league, players):
    ana = update_player(players["Ana"], ACTOR, name="Anastasia")
    api.post("roster/", {"names": "Anastasia, 80351110224678912\nZed"})
    anonymise_player(ana, ACTOR)
    assert api.delete(f"imports/{league.imports.get().pk}/").status_code < 300
    assert not any(text in everything_stored() for text in ("Ana", "80351110224678912"))


def test_an_organizer_cannot_anonymise_an_owner(league, owner, players):
    ana = update_player(players["Ana"], ACTOR, user=owner)
    with pytest.raises(NotAllowed):
        anonymise_player(ana, Actor.of(add_member(league, "oscar"), Role.ORGANIZER))
    assert anonymise_player(ana, Actor.of(owner, Role.OWNER)).user is None


def test_reviewing_on_a_phone(phone_of, owner, league, mode):
    play(mode, "Will", "Ana", notes="Will was late")
    theirs, plain = (play(mode, "Ana", "Bo", notes=notes) for notes in ("Will kept score", "We will replay"))
    page = phone_of(owner, f"players/{league.players.get(name='Will').pk}/edit/")
    page.get_by_role("link", name="Anonymise Will").click()
    page.get_by_label("Will kept score").check()
    assert fits_the_screen(page)
    page.get_by_role("button", name="Anonymise Will").click()
    page.get_by_text("They are now Former player 1.").wait_for()
    assert (texts(theirs)[1], texts(plain)[1]) == ("Former player 1 kept score", "We will replay")


def test_old_receipts_and_a_name_gained_during_the_search_are_erased_too(api, league, mode, monkeypatch):
    will = create_player(league, ACTOR, "Will Smith")
    teams = [{"players": ["Ana"], "rank": 1}, {"players": ["Bo"], "rank": 2}]
    for key, notes in (("1", "Late:\nWill Smith"), ("2", "Thanks to x_fresh_x")):
        body = {"teams": teams, "notes": notes, "create_players": True}
        assert api.post("games/", body, headers={"Idempotency-Key": key}).status_code == 201
    Receipt.objects.update(created_at=timezone.now() - timedelta(hours=1))
    search = anonymising.rows_without

    def search_and_rename(*args):
        clean = search(*args)
        assert len(clean.receipts) == 1
        add_alias(will, ACTOR, "x_fresh_x")
        return clean

    monkeypatch.setattr(anonymising, "rows_without", search_and_rename)
    anonymise_player(will, ACTOR)
    assert "Smith" not in everything_stored()
    assert "x_fresh_x" not in everything_stored()
