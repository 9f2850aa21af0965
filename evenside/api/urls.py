from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from evenside.api import (
    courts,
    exports,
    games,
    imports,
    leaderboard,
    lobbies,
    nights,
    opinions,
    players,
    sign_ups,
    tables,
    tidying,
    uploads,
    votes,
    wishes,
)
from evenside.api.administration import discord, events, group, leagues, people, webhooks
from evenside.api.cups import views as cups
from evenside.api.fairness import routes as fairness
from evenside.api.queues import lobbies as hosting
from evenside.api.queues import queues, ready_checks, reports
from evenside.api.ratings import comparison, settings, stats, tiers
from evenside.api.ratings import players as ratings
from evenside.api.rounds import views as rounds
from evenside.api.schema_view import SchemaView

app_name = "api"

router = SimpleRouter()
router.register("modes", leagues.ModeViewSet, "mode")
router.register("seasons", leagues.SeasonViewSet, "season")
router.register("members", people.MemberViewSet, "member")
router.register("invitations", people.InvitationViewSet, "invitation")
router.register("group", group.GroupViewSet, "group")
router.register("group/players", group.NameClaimViewSet, "name-claim")
router.register("group/tablets", group.TabletViewSet, "tablet")
router.register("keys", people.KeyViewSet, "key")
router.register("roster", people.RosterViewSet, "roster")
router.register("events", events.EventViewSet, "event")
router.register("discord", discord.DiscordViewSet, "discord")
router.register("discord/deliveries", discord.DeliveryViewSet, "discord-delivery")
router.register("discord/claims", discord.ClaimViewSet, "discord-claim")
router.register("webhooks", webhooks.WebhookViewSet, "webhook")
router.register("fairness", fairness.FairnessViewSet, "fairness")
router.register("network", fairness.NetworkViewSet, "network")
router.register("simulation", fairness.SimulationViewSet, "simulation")
router.register("games", games.GameViewSet, "game")
router.register("games", imports.GameStatsViewSet, "game-file")
router.register("games", ratings.GameExplanationViewSet, "game-ratings")
router.register("uploads", uploads.UploadViewSet, "upload")
router.register("imports", imports.ImportViewSet, "import")
router.register("exports", exports.ExportViewSet, "export")
router.register("server-events", imports.ServerEventViewSet, "server-event")
router.register("leaderboard", leaderboard.LeaderboardViewSet, "leaderboard")
router.register("table", tables.TableViewSet, "table")
router.register("honours", tables.HonourViewSet, "honour")
router.register("players", players.PlayerViewSet, "player")
router.register("players", tidying.TidyingViewSet, "tidying")
router.register("players", ratings.PlayerRatingViewSet, "player-ratings")
router.register("queues", queues.QueueViewSet, "queue")
router.register("ready-checks", ready_checks.ReadyCheckViewSet, "ready-check")
router.register("reports", reports.ReportViewSet, "report")
router.register("ratings", settings.RatingSettingsViewSet, "ratings-of-mode")
router.register("ratings", comparison.ComparisonViewSet, "ratings")
router.register("rating-systems", settings.RatingSystemViewSet, "rating-system")
router.register("opinions", opinions.OpinionViewSet, "opinion")
router.register("stats", stats.StatsViewSet, "stats")
router.register("rounds/jobs", rounds.RoundJobViewSet, "round-job")
router.register("rounds", rounds.RoundViewSet, "round")
router.register("lobbies", lobbies.LobbyViewSet, "lobby")
router.register("lobbies", hosting.LobbyHostingViewSet, "hosting")
router.register("nights", nights.NightViewSet, "night")
router.register("nights", sign_ups.SignUpViewSet, "plan")
router.register("nights", votes.BestPlayerViewSet, "best-player")
router.register("nights", courts.CourtsViewSet, "court")
router.register("cups", cups.CupViewSet, "cup")
router.register("wishes", wishes.WishViewSet, "wish")
router.register("role-choices", wishes.RoleChoiceViewSet, "role-choice")
router.register("matching", wishes.MatchingViewSet, "matching")

urlpatterns = [
    path("schema/", SchemaView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    path(
        "leagues/<slug:slug>/",
        leagues.LeagueOverviewViewSet.as_view({"get": "list", "patch": "partial_update"}),
        name="league-list",
    ),
    path(
        "leagues/<slug:slug>/tiers/",
        tiers.TierViewSet.as_view({"get": "list", "put": "update"}),
        name="tiers",
    ),
    path("leagues/<slug:slug>/", include(router.urls)),
]
