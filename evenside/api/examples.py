"""The request body that the interactive docs offer for each operation, to be sent as it stands.

So an example adds its own players where its route can, and has no `version`, `mode` or date to come.
"""

from typing import Any, Final

_FOUR: Final = ["Ana", "Bo", "Cy", "Di"]
_EIGHT: Final = [*_FOUR, "Eli", "Fay", "Gus", "Hana"]


def _teams(first: int, second: int) -> list[dict[str, Any]]:
    return [{"players": ["Ana", "Bo"], "score": first}, {"players": ["Cy", "Di"], "score": second}]


def _server_team(score: int, name: str, steam_id: str, kills: int, deaths: int) -> dict[str, Any]:
    player = {"steamid": steam_id, "name": name, "stats": {"kills": kills, "deaths": deaths}}
    return {"score": score, "players": [player]}


# By operation id.
BODIES: Final[dict[str, dict[str, Any]]] = {
    # The league and its people
    "league_partial_update": {"has_titles": False},
    "modes_create": {"name": "Doubles", "team_size": 2, "scoring": "sets", "venue": "court"},
    "modes_partial_update": {"team_names": ["Bibs", "Shirts"]},
    # Long past, so that it overlaps no season that is running.
    "seasons_create": {"name": "Spring 2024", "starts_on": "2024-03-01", "ends_on": "2024-05-31"},
    "seasons_partial_update": {"rank_by": "points_per_game"},
    "keys_create": {"name": "Scoreboard", "can_write": False},
    "invitations_create": {"role": "player"},
    "group_settings_partial_update": {"players_record": True},
    "group_players_partial_update": {"account": None},
    "group_players_put_out_create": {"replace_link": True},
    "roster_create": {"names": "\n".join(_EIGHT)},
    "roster_review_create": {"names": "1. Ana\n2. Bo +1\n3. Cy\nReserves:\n4. Di"},
    "players_create": {"name": "Jo", "first_guess": 0.5},
    "players_partial_update": {"is_guest": False},
    "players_add_alias_create": {"name": "Ace"},
    "players_remove_alias_create": {"name": "Ace"},
    "players_merge_create": {"into": "Ana"},
    "players_anonymise_create": {"replace": [], "keep": []},
    # Announcements
    "webhooks_create": {"url": "https://example.com/evenside", "actions": ["game.recorded", "lobby"]},
    "webhooks_partial_update": {"actions": ["game"]},
    "discord_webhook_update": {"address": "https://discord.com/api/webhooks/1/your-token"},
    # Turning a duty on needs a bot and a server.
    "discord_bot_partial_update": {"voice": {"is_on": False}},
    # Games
    "games_create": {"teams": _teams(10, 7), "create_players": True},
    "games_partial_update": {"notes": "Decided in extra time."},
    "uploads_create": {
        "name": "games.csv",
        "text": "date,winner,loser\n2024-03-07,Ana,Bo\n2024-03-14,Cy,Di\n2024-03-21,Bo,Cy\n",
    },
    "uploads_choices_update": {"skip_bad_rows": True},
    "uploads_confirm_create": {},
    "server_events_create": {
        "event": "map_result",
        "matchid": "friendly-1",
        "map_number": 0,
        "team1": _server_team(13, "Ana", "76561197960265729", kills=13, deaths=9),
        "team2": _server_team(9, "Bo", "76561197960265730", kills=9, deaths=13),
        "winner": {"team": "team1"},
    },
    # Ratings and tables
    "ratings_settings_partial_update": {"provisional_games": 5, "inactive_days": 90},
    # Each system has constants of its own, and this tracks any of them.
    "rating_systems_partial_update": {"settings": {}},
    "stats_suggest_grade_create": {"stats": {"games": 10, "kills": 200, "deaths": 150}},
    "opinions_create": {"order": _FOUR},
    "table_rules_partial_update": {"rank_by": "points", "win_points": 3, "draw_points": 1},
    "tiers_update": {
        "tiers": [{"name": "Gold", "floor": 1600}, {"name": "Silver", "floor": 1400}, {"name": "Bronze"}]
    },
    # Lobbies
    "lobbies_create": {"players": _FOUR, "create_players": True},
    "lobbies_partial_update": {"teams": [["Ana", "Cy"], ["Bo", "Di"]]},
    "lobbies_result_create": {"scores": [10, 7]},
    "lobbies_substitute_create": {"leaving": "Di", "joining": "Eli"},
    "lobbies_pick_create": {"player": "Cy"},
    "lobbies_finish_create": {},
    "lobbies_undo_create": {},
    "lobbies_choose_map_create": {"player": "Ana", "map": "Mirage"},
    "lobbies_map_update": {"map": "Mirage"},
    "lobbies_details_partial_update": {"name": "Crew night", "password": "oranges"},
    "matching_rules_partial_update": {"tolerance": 5, "ease_newcomers": True},
    "wishes_create": {"kind": "together", "players": ["Ana", "Bo"]},
    "wishes_partial_update": {"must": True},
    "role_choices_create": {"player": "Ana", "roles": ["Keeper", "Defender"], "flexible": True},
    # Nights
    "nights_create": {"arrived": _EIGHT, "create_players": True},
    "nights_partial_update": {"arrived": ["Ivo"], "create_players": True},
    "nights_teams_create": {"way": "reshuffle"},
    "nights_draft_create": {"captains": ["Ana", "Bo"]},
    "nights_best_player_create": {"player": "Ana", "choice": "Bo"},
    "nights_sign_up_create": {"player": "Ana", "answer": "in"},
    "nights_mark_create": {"player": "Ana", "paid": True},
    "nights_calendar_create": {"player": "Ana"},
    "nights_courts_partial_update": {"way": "mixer", "courts": 2, "team_size": 2},
    "nights_courts_round_create": {"anyway": False},
    "nights_courts_redraw_create": {},
    "nights_courts_rest_create": {"player": "Ana", "resting": True},
    "nights_courts_team_create": {"player": "Ana", "team": 2},
    # Rounds
    # With some seeds Ana and Bo are teammates, and cannot be swapped.
    "rounds_create": {"players": _EIGHT, "team_size": 2, "seed": 7, "create_players": True},
    "rounds_swap_create": {"players": ["Ana", "Bo"]},
    "rounds_even_create": {"lobby": 1},
    "rounds_method_create": {"method": "random"},
    "rounds_publish_create": {"accept_breaches": False},
    # Cups
    "cups_create": {
        "name": "Club cup",
        "format": "knockout",
        "entrants": [[name] for name in _FOUR],
        "create_players": True,
    },
    "cups_partial_update": {"name": "Winter cup"},
    "cups_award_create": {"tie": 1, "winner": 1},
    "cups_move_create": {"tie": 1},
    "cups_withdraw_create": {"seed": 4},
    "cups_answer_create": {"replay": True},
    # Queues and reports
    "queues_create": {"name": "Duels", "team_size": 1, "maps": ["Mirage", "Nuke"], "map_by": "vote"},
    "queues_partial_update": {"ready_seconds": 120},
    "queues_join_create": {"player": "Ana"},
    "queues_leave_create": {"player": "Ana"},
    "queues_leave_all": {"player": "Ana"},
    "queues_substitute_create": {"player": "Ana"},
    "ready_checks_ready_create": {"player": "Ana"},
    "ready_checks_decline_create": {"player": "Ana"},
    "reports_create": {"player": "Ana", "teams": _teams(10, 8)},
    "reports_confirm_create": {"player": "Cy"},
    "reports_dispute_create": {"player": "Cy", "reason": "It was 10–9."},
    "reports_resolve_create": {"scores": [10, 9]},
    "reports_rules_partial_update": {"confirmed_by": "opponent", "confirm_minutes": 60},
}
