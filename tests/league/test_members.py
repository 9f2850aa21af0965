from datetime import timedelta

import pytest
from django.utils import timezone

from evenside.models.discord import DiscordLogin
from evenside.tidying.merging import merge_players
from league.actors import COMMAND_LINE, Actor
from league.errors import Conflict, NotAllowed
from league.models import AccessLink, Role, User
from league.queries.leagues import role_in
from league.services import members
from league.services.keys import create_api_key
from league.services.leagues import create_league
from league.services.players import delete_player, update_player
from tests.support.leagues import ACTOR, add_member

PASSWORD = "a long enough phrase"


def sign_up(client, token, username):
    return client.post(
        f"/link/{token}/", {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    )


def test_the_setup_link_makes_one_owner(db, client):
    first, second = members.issue_setup_link(), members.issue_setup_link()
    assert client.get(f"/link/{first}/").status_code == 200
    sign_up(client, first, "olive")
    assert sign_up(client, second, "late").status_code == 404
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("olive", True)]
    assert members.issue_setup_link() is None


def test_an_invitation_works_once_and_links_the_player(league, owner, players, client):
    token = members.invite(league, Actor.of(owner), Role.PLAYER, players["Ana"])
    assert token not in str(list(AccessLink.objects.values()))
    assert sign_up(client, token, "ana").url == "/leagues/crew/"
    ana = User.objects.get(username="ana")
    assert (role_in(league, ana), league.players.get(user=ana).name) == (Role.PLAYER, "Ana")
    client.logout()
    assert sign_up(client, token, "again").status_code == 404


def test_an_invitation_expires(league, owner, client):
    token = members.invite(league, Actor.of(owner), Role.PLAYER)
    AccessLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert sign_up(client, token, "late").status_code == 404


def test_an_invitation_never_lowers_a_role(league, owner, owner_client):
    owner_client.post(f"/link/{members.invite(league, Actor.of(owner), Role.PLAYER)}/")
    assert role_in(league, owner) == Role.OWNER


def test_only_owners_appoint(league, owner):
    organizer = Actor.of(add_member(league, "oscar"))
    with pytest.raises(NotAllowed):
        members.invite(league, organizer, Role.ORGANIZER)
    with pytest.raises(NotAllowed):
        members.set_role(owner.memberships.get(), organizer, None)


def test_the_last_owner_stays(league, owner):
    with pytest.raises(Conflict, match="needs an owner"):
        members.set_role(owner.memberships.get(), Actor.of(owner), Role.PLAYER)


def test_a_removed_members_invitations_stop_working(league, owner):
    oscar = add_member(league, "oscar")
    token = members.invite(league, Actor.of(oscar), Role.PLAYER)
    members.set_role(oscar.memberships.get(), Actor.of(owner), None)
    assert members.find_link(token) is None


def test_a_reset_link_sets_a_password_once(owner, client):
    url = f"/link/{members.issue_password_reset(owner, COMMAND_LINE)}/"
    client.post(url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert User.objects.get().check_password(PASSWORD)
    assert client.get(url).status_code == 404


def test_an_owner_cannot_reset_an_account_that_reaches_another_league(league, owner, client):
    pat = add_member(league, "pat", Role.PLAYER)
    earlier = members.issue_password_reset(pat, Actor.of(owner), league)
    add_member(create_league(ACTOR, "Other"), "pat")
    with pytest.raises(NotAllowed):
        members.issue_password_reset(pat, Actor.of(owner), league)
    client.post(f"/link/{earlier}/", {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert not User.objects.get(username="pat").check_password(PASSWORD)


def test_logging_in_is_throttled(db, client):
    User.objects.create_user("olive", password=PASSWORD)
    for _ in range(6):
        client.post("/login/", {"login": "olive", "password": "wrong"})
    response = client.post("/login/", {"login": "olive", "password": PASSWORD})
    assert "Too many failed login attempts" in response.text
    assert "_auth_user_id" not in client.session


def test_a_removed_organizers_keys_and_what_they_made_stop_working(league, owner, api):
    oscar = add_member(league, "oscar")
    _, secret = create_api_key(league, Actor.of(oscar), "Mine", can_write=True)
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert api.post("keys/", {"name": "Spare", "can_write": True}).status_code == 201
    assert api.post("invitations/", {}).status_code == 201
    members.set_role(oscar.memberships.get(), Actor.of(owner), Role.PLAYER)
    assert list(league.api_keys.filter(revoked_at=None)) == [api.key]
    assert not league.links.exists()


def test_a_reset_disconnects_discord(owner, client):
    DiscordLogin.objects.create(user=owner, discord_id="1")
    url = f"/link/{members.issue_password_reset(owner, COMMAND_LINE)}/"
    client.post(url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert not DiscordLogin.objects.exists()


@pytest.mark.parametrize("role", [Role.ORGANIZER, Role.OWNER])
def test_only_an_owner_withdraws_what_only_an_owner_may_offer(client, api, league, owner, players, role):
    organizer = add_member(league, "oscar")
    token = members.invite(league, Actor.of(owner), role, players["Ana"])
    link = members.find_link(token)
    client.force_login(organizer)
    assert "Withdraw" not in client.get("/leagues/crew/settings/members/").text
    with pytest.raises(NotAllowed):
        members.withdraw_invitation(link, Actor.of(organizer, Role.ORGANIZER))
    assert api.delete(f"invitations/{link.pk}/").status_code == 403
    assert api.delete(f"players/{players['Ana'].pk}/").status_code == 204
    assert (members.find_link(token).role, members.find_link(token).player) == (role, None)
    members.withdraw_invitation(link, Actor.of(owner))
    assert members.find_link(token) is None


def test_an_organizer_cannot_remove_an_owners_player(league, owner, players):
    ana = update_player(players["Ana"], ACTOR, user=owner)
    with pytest.raises(NotAllowed):
        delete_player(ana, Actor.of(add_member(league, "oscar"), Role.ORGANIZER))
    delete_player(ana, Actor.of(add_member(league, "otto", Role.OWNER), Role.OWNER))
    assert not league.players.filter(name="Ana").exists()


def test_an_organizer_cannot_take_an_owners_place_in_discord(league, owner, players):
    ana = update_player(players["Ana"], ACTOR, user=owner)
    organizer = Actor.of(add_member(league, "oscar"), Role.ORGANIZER)
    bo = update_player(players["Bo"], organizer, discord_id="1")
    for duplicate, kept in ((ana, bo), (bo, ana)):
        with pytest.raises(NotAllowed):
            merge_players(duplicate, kept, organizer)
    with pytest.raises(NotAllowed):
        update_player(ana, organizer, discord_id="2")
    assert update_player(ana, organizer, name="Anna").discord_id == ""
    assert update_player(ana, Actor.of(owner, Role.OWNER), discord_id="2").discord_id == "2"
