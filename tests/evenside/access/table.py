"""Who may use each route. A route that is missing here fails the tests."""

# Outside any league. Each has tests of its own for what it shows.
SITE = """
    home new_league remove_demos link health readiness discord_interactions api:schema api:docs
    account_login account_logout account_change_password account_set_password account_inactive
    manifest join join_page calendar discord_login discord_return match_file match_events
"""

# By the least role that a page needs. A visitor is anyone who can reach a public league.
PAGES = {
    "visitor": """
        table seasons tiers
        front games game players player stats lobby night big_screen nights night_recap rounds round
        queues queue fairness players_fairness player_fairness network simulator league_manifest sign_ups
        court_schedule cups cup cup_screen tie
    """,
    "player": """
        activity compare suggest_grade wishes roles draft_pick discord_settings discord_account
        join_queue leave_queue answer_check substitute_from_queue own_news give_result
        export export_games_csv export_games_xlsx export_standings_csv export_standings_xlsx
        export_season_csv export_season_xlsx
        own own_link calendar_link forget_device add_password record take_back answer_night vote
        rest change_tie opinions change_opinion choose_map change_details
    """,
    "organizer": """
        new_game edit_game void_game restore_game attach_stats
        add_players edit_player remove_player player_aliases merge_player anonymise_player
        import undo_import upload discard_upload export_archive
        make_teams attendance next_teams end_night new_draft finish_draft new_wish change_wish
        change_teams lobby_substitute undo_result play_again cancel_lobby
        new_round round_leaders round_job round_teams round_methods publish_round cancel_round
        new_queue queue_roles queue_settings delete_queue disputes
        settings keys revoke_key new_mode edit_mode new_season edit_season delete_season
        end_season table_rules
        members change_member withdraw_invitation matching_rules report_settings
        rating_settings recompute_ratings rating_system stat_settings switch_rating
        discord_server discord_duty discord_claim webhooks webhook
        start_queue suspend_player tier_settings
        claims claim change_group_link change_tablets review_names
        plan_night change_plan call_off add_sign_ups mark_sign_up sign_up_record
        set_courts run_courts new_cup change_cup
    """,
    "owner": "edit_league delete_league password_link",
}

# All that a shared tablet may use. Any other page leads it to the first.
TABLET = "record take_back league_manifest"

# By the least role that reading, and then writing, needs. Writing also needs a write key.
API = {
    ("player", "organizer"): """
        league-list mode-list mode-detail season-list season-detail event-list roster-list roster-review
        game-list game-detail game-restore game-file-stats game-ratings-explanation server-event-list
        player-list player-detail player-ratings-history player-ratings-rating
        player-ratings-record player-ratings-head-to-head
        tidying-add-alias tidying-remove-alias tidying-merge tidying-anonymise
        leaderboard-list rating-system-list rating-system-detail ratings-comparison stats-list stats-report
        ratings-of-mode-rating-settings ratings-of-mode-recompute
        lobby-list lobby-detail lobby-finish lobby-rematch lobby-result lobby-substitute
        night-list night-detail night-draft night-end night-recap night-teams
        opinion-clear night-restore plan-sign-ups plan-mark
        table-list table-rules honour-list season-end
        court-courts court-round court-redraw court-team
        cup-list cup-detail cup-withdraw cup-award cup-answer honour-cups
        wish-list wish-detail matching-rules
        round-list round-detail round-even round-method round-publish round-swap
        queue-list queue-detail queue-standing queue-tickets ready-check-list ready-check-detail
        report-detail report-rules report-resolve queue-start hosting-map tiers
        fairness-list fairness-csv fairness-games fairness-player fairness-players fairness-rounds
        network-list network-csv simulation-list simulation-csv export-games export-standings
    """,
    ("player", "player"): """
        opinion-list opinion-withdraw best-player-ballot court-rest cup-move
        hosting-choose-map hosting-details lobby-pick lobby-undo role-choice-list stats-suggest-grade
        queue-join queue-leave queue-leave-all queue-substitute ready-check-ready ready-check-decline
        report-list report-confirm report-dispute report-withdraw plan-sign-up plan-calendar name-claim-link
    """,
    ("organizer", "organizer"): """
        member-list member-detail invitation-list invitation-detail key-list key-detail
        discord-list discord-server discord-webhook discord-delivery-list discord-bot
        webhook-list webhook-detail webhook-test webhook-deliveries
        discord-claim-list discord-claim-detail discord-claim-approve
        upload-list upload-detail upload-choices upload-confirm import-list import-detail export-archive
        round-comparison round-job-detail tidying-mentions
        group-rules group-replace-link name-claim-list name-claim-detail name-claim-put-out
        tablet-list tablet-detail plan-record
    """,
}

# Every other admin page is for organizers, and shows their own leagues alone.
SITE_OWNERS_ADMIN = ("admin:league_user_", "admin:auth_user_")
