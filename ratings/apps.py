from django.apps import AppConfig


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
