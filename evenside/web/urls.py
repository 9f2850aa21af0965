from allauth.account import views as account
from django.urls import URLPattern, URLResolver, include, path

from evenside.transfer import exporting
from evenside.web import (
    accounts,
    activity,
    charts,
    compare,
    discord,
    exports,
    games,
    imports,
    leaderboard,
    players,
    site,
    stats,
    tidying,
    wishes,
)
from evenside.web.fairness import network, simulator, verdict
from evenside.web.fairness import players as fairness_players
from evenside.web.settings import keys, league, members, ratings

# Each of these modules has its own `urlpatterns`.
PLAYING = ["drafts", "lobbies", "nights", "queues", "results", "rounds"]

league_pages: list[URLPattern | URLResolver] = [
    path("", leaderboard.leaderboard_page, name="leaderboard"),
    path("games/", games.game_list, name="games"),
    path("games/new/", games.new_game, name="new_game"),
    path("games/<id:pk>/", games.game_page, name="game"),
    path("games/<id:pk>/edit/", games.edit_game, name="edit_game"),
    path("games/<id:pk>/void/", games.void_game, name="void_game"),
    path("games/<id:pk>/restore/", games.restore_game, name="restore_game"),
    path("players/", players.roster, name="players"),
    path("players/<id:pk>/", players.player_page, name="player"),
    path("players/<id:pk>/edit/", players.edit_player, name="edit_player"),
    path("players/<id:pk>/remove/", players.remove_player, name="remove_player"),
    path("players/<id:pk>/aliases/", tidying.change_aliases, name="player_aliases"),
    path("players/<id:pk>/merge/", tidying.merge, name="merge_player"),
    path("players/<id:pk>/anonymise/", tidying.anonymise, name="anonymise_player"),
    path("activity/", activity.activity, name="activity"),
    path("stats/", stats.stats_page, name="stats"),
    path("stats/newcomer/", stats.suggest_grade, name="suggest_grade"),
    path("compare/", compare.compare, name="compare"),
    path("compare/switch/", compare.switch_rating, name="switch_rating"),
    path("fairness/", verdict.page, name="fairness"),
    path("fairness/players/", fairness_players.everyone, name="players_fairness"),
    path("fairness/players/<id:pk>/", fairness_players.one, name="player_fairness"),
    path("fairness/network/", network.page, name="network"),
    path("fairness/simulator/", simulator.page, name="simulator"),
    path("wishes/", wishes.wish_list, name="wishes"),
    path("wishes/new/", wishes.new_wish, name="new_wish"),
    path("wishes/<id:pk>/", wishes.change_wish, name="change_wish"),
    path("wishes/roles/", wishes.roles, name="roles"),
    path("settings/matching/", wishes.matching_rules, name="matching_rules"),
    path("import/", imports.import_page, name="import"),
    path("import/<id:pk>/undo/", imports.undo, name="undo_import"),
    path("uploads/<id:pk>/", imports.upload_page, name="upload"),
    path("uploads/<id:pk>/discard/", imports.discard, name="discard_upload"),
    path("games/<id:pk>/stats/", imports.attach_stats, name="attach_stats"),
    path("export/", exports.export_page, name="export"),
    path("export/archive.json", exports.archive, name="export_archive"),
    *(
        path(
            f"export/{address}.{kind}",
            exports.sheet,
            {"subject": subject, "file_format": kind},
            f"{name}_{kind}",
        )
        for address, subject, name in (
            ("games", "games", "export_games"),
            ("standings", "standings", "export_standings"),
            ("seasons/<id:pk>/standings", "standings", "export_season"),
        )
        for kind in exporting.CONTENT_TYPES
    ),
    path("settings/", league.overview, name="settings"),
    path("settings/league/", league.edit_league, name="edit_league"),
    path("settings/league/delete/", league.delete_league, name="delete_league"),
    path("settings/modes/new/", league.edit_mode, name="new_mode"),
    path("settings/modes/<id:pk>/", league.edit_mode, name="edit_mode"),
    path("settings/seasons/new/", league.edit_season, name="new_season"),
    path("settings/seasons/<id:pk>/", league.edit_season, name="edit_season"),
    path("settings/seasons/<id:pk>/delete/", league.delete_season, name="delete_season"),
    path("settings/members/", members.member_list, name="members"),
    path("settings/members/<id:pk>/", members.change_member, name="change_member"),
    path("settings/members/<id:pk>/password/", members.password_link, name="password_link"),
    path("settings/invitations/<id:pk>/withdraw/", members.withdraw_invitation, name="withdraw_invitation"),
    path("settings/keys/", keys.key_list, name="keys"),
    path("settings/keys/<id:pk>/revoke/", keys.revoke_key, name="revoke_key"),
    path("settings/ratings/", ratings.rating_settings, name="rating_settings"),
    path("settings/ratings/recompute/", ratings.recompute_ratings, name="recompute_ratings"),
    path("settings/ratings/<slug:system>/", ratings.rating_system, name="rating_system"),
    path("settings/stats/", ratings.stat_settings, name="stat_settings"),
    path("settings/discord/", discord.discord_settings, name="discord_settings"),
    path("settings/discord/account/", discord.own_account, name="discord_account"),
    path("settings/discord/server/", discord.server, name="discord_server"),
    path("settings/discord/webhook/", discord.webhook, name="discord_webhook"),
    path("settings/discord/claims/<id:pk>/", discord.settle_claim, name="discord_claim"),
    *(path("", include(f"evenside.web.{module}")) for module in PLAYING),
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
    path("leagues/<slug:slug>/", include(league_pages)),
]
