from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class LeagueConfig(AppConfig):
    name = "league"
    default = True
    verbose_name = "Leagues and games"


class LeagueAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "league.admin_site.OrganizerSite"
