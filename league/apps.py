from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps

from league.signals import player_leaving


class LeagueConfig(AppConfig):
    name = "league"
    default = True
    verbose_name = "Leagues and games"

    def ready(self) -> None:
        from league.services.members import release_player

        player_leaving.connect(lambda player, actor, **_: release_player(player, actor), weak=False)


class LeagueAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "league.admin_site.OrganizerSite"
