from django.apps import apps
from django.db import transaction

from league.services.players import create_player
from tests.support.leagues import ACTOR, add_players


def test_adding_players_at_once_stores_what_the_service_would(league, time_machine):
    time_machine.move_to("2025-01-01T19:00Z", tick=False)
    guesses = {"Ana": None, "Bo": 0.5}

    def stored_by(add):
        with transaction.atomic():
            names = {player.pk: player.name for player in add()}
            rows = {model: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}
            transaction.set_rollback(True)
        for row in rows[league.events.model][-len(guesses) :]:
            row["subject_id"] = names[row["subject_id"]]
        return {model: [row | {"id": 0, "revision": 0} for row in found] for model, found in rows.items()}

    assert stored_by(lambda: add_players(league, guesses, guesses.values())) == stored_by(
        lambda: [create_player(league, ACTOR, name, first_guess=guess) for name, guess in guesses.items()]
    )
