from typing import Any

from django.apps import AppConfig
from django.dispatch import receiver

from league.signals import device_succeeded, player_leaving, player_put_out


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from league.signals import history_changed, mode_saved, season_reopened, stats_arrived
        from ratings.services.configuration import grade_shooters, set_up_mode
        from ratings.services.pending import note_history_change
        from ratings.services.subtotals import drop_subtotals
        from ratings.services.table_rules import release_rules

        history_changed.connect(note_history_change)
        history_changed.connect(drop_subtotals)
        mode_saved.connect(set_up_mode)
        stats_arrived.connect(grade_shooters)
        season_reopened.connect(release_rules)


# The service is imported late, because it loads numpy, which most commands do without.
@receiver(player_leaving)
def _replay_without(player: Any, **_: Any) -> None:
    from ratings.services.opinions import replay_consensus_on

    replay_consensus_on(player)


@receiver(player_put_out)
def _forget_opinions(player: Any, **_: Any) -> None:
    from ratings.services.opinions import forget_author

    forget_author(player)


@receiver(device_succeeded)
def _hand_over_opinions(device: Any, user: Any, **_: Any) -> None:
    from ratings.services.opinions import hand_to_account

    hand_to_account(device, user)
