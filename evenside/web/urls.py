from allauth.account import views as account
from django.urls import include, path

from evenside.web import accounts, charts, site

# Each of these modules has the `urlpatterns` of its pages within a league.
LEAGUE_PAGES = [
    "activity",
    "compare",
    "discord",
    "drafts",
    "exports",
    "fairness",
    "games",
    "imports",
    "leaderboard",
    "lobbies",
    "nights",
    "players",
    "queues",
    "results",
    "rounds",
    "settings.keys",
    "settings.league",
    "settings.members",
    "settings.ratings",
    "stats",
    "tidying",
    "wishes",
]

urlpatterns = [
    path("", site.home, name="home"),
    path("new/", site.new_league, name="new_league"),
    path("demo/remove/", site.remove_demos, name="remove_demos"),
    path("login/", account.login, name="account_login"),
    path("logout/", account.logout, name="account_logout"),
    path("password/", account.password_change, name="account_change_password"),
    path("password/set/", account.password_set, name="account_set_password"),
    path("inactive/", account.account_inactive, name="account_inactive"),
    path("link/<slug:token>/", accounts.follow_link, name="link"),
    path("plotly/<release>.js", charts.script, name="plotly"),
    *(path("leagues/<slug:slug>/", include(f"evenside.web.{module}")) for module in LEAGUE_PAGES),
]
