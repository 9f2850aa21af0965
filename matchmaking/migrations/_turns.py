"""From the tables of 0.1.0 to turns, on plain rows, so that databases and archives are upgraded alike.

Like the migration that uses it, this must not change once it is released.
"""

from collections import Counter, defaultdict
from typing import Any

Row = dict[str, Any]
# By the names that an archive gives them. A row points to another by its id.
Tables = dict[str, list[Row]]

ACTIONS = {
    "grades_in.stopped": "grades.stopped",
    "import.undid": "import.undone",
    "invitation.withdrew": "invitation.withdrawn",
    "player.merged_a_duplicate_into": "player.merged",
    "ratings_of.changed": "ratings.changed",
    "ratings_of.recomputed": "ratings.recomputed",
    "report_rules_of.changed": "report_rules.changed",
    "round.compared_methods_for": "round.compared",
    "round.evened_a_lobby_of": "round.evened",
    "round.swapped_players_in": "round.swapped",
    "server_result.could_not_record_a": "server_result.failed",
}
# The first of these phrases that a sentence has gives its code.
_MATCHED_ON = {
    "leaders": "leaders",
    "round on SBIPR": "round_sbipr",
    "round on ratings": "round_rating",
    "and with newcomers": "sbatr_eased",
    "newcomers": "eased",
    "SBATR": "sbatr",
}


def to_turns(tables: Tables) -> None:
    """Changes the rows in place."""
    nights = {night["id"]: night for night in tables["nights"]}
    for night in nights.values():
        night.update(lot=night["id"], version=1)
    for row in tables["attendances"]:
        row["left_at"] = None if row.pop("is_here") else nights[row["night"]]["active_at"]
    lobbies = {lobby["id"]: lobby for lobby in tables["lobbies"]}
    for lobby in lobbies.values():
        lobby["matched_on"] = next(
            (code for text, code in _MATCHED_ON.items() if text in lobby["matched_on"]), ""
        )
        lobby["cancelled_as"] = "not_played" if lobby["status"] == "cancelled" else ""
    for report in tables["reports"]:
        lobby = lobbies[report["lobby"]]
        if lobby["status"] == "open":
            lobby["status"] = "reported"
        elif report["status"] != "confirmed":
            report["status"] = "overruled"
    _seat_drafts(tables, lobbies)
    _make_turns(tables, lobbies)
    _move_benches(tables, lobbies)


def _seat_drafts(tables: Tables, lobbies: dict[int, Row]) -> None:
    known = {player["id"] for player in tables["players"]}
    seats = {(seat["lobby"], seat["player"]): seat for seat in tables["seats"]}
    last = max((seat["id"] for seat in tables["seats"]), default=0)
    for draft in tables["drafts"]:
        draft["team_to_pick"], lobby = draft.pop("turn"), draft["lobby"]
        for team, players in enumerate([draft.pop("available"), *draft.pop("teams")]):
            for pick, player in enumerate(players):
                if seat := seats.get((lobby, player)):
                    seat["pick"] = pick if seat["team"] == team else None
                elif player in known and not lobbies[lobby]["chances"]:
                    # Nothing shows a rating until the teams are full, and each pick writes it afresh.
                    last += 1
                    seat = {"id": last, "lobby": lobby, "player": player, "team": team or None, "pick": pick}
                    seats[lobby, player] = seat | {"rating": 0.0, "role": ""}
    tables["seats"] = list(seats.values())


def _make_turns(tables: Tables, lobbies: dict[int, Row]) -> None:
    places = {place["lobby"]: place for place in tables.pop("round_lobbies")}
    of_round, taken = dict[int, Row](), Counter[int | None]()
    turns = tables["turns"] = []
    for pk, lobby in sorted(lobbies.items()):
        night, place = lobby.pop("night"), places.get(pk, {})
        turn = of_round.get(place.get("round", 0))
        if turn is None:
            turn = {"id": len(turns) + 1, "mode": lobby["mode"], "night": night, "number": taken[night] + 1}
            turns.append(turn)
        if place:
            of_round[place["round"]] = turn
        if night and lobby["status"] != "cancelled":
            taken[night] = turn["number"]
        lobby.update(turn=turn["id"], number=place.get("number"))
    for round in tables["rounds"]:
        round["turn"] = of_round.get(round["id"], {}).get("id")


def _move_benches(tables: Tables, lobbies: dict[int, Row]) -> None:
    """A round's bench was its entries without a lobby, and whoever went off since, less whoever came on."""
    turn_of = {round["id"]: round["turn"] for round in tables["rounds"]}
    resting = [
        (turn_of[each["round"]], each["player"]) for each in tables["round_entries"] if not each["lobby"]
    ]
    resting += [(lobbies[each["lobby"]]["turn"], each["player"]) for each in tables["bench_seats"]]
    seated = defaultdict[int, set[int]](set)
    for seat in tables["seats"]:
        seated[lobbies[seat["lobby"]]["turn"]].add(seat["player"])
    kept = [(turn, player) for turn, player in dict.fromkeys(resting) if turn and player not in seated[turn]]
    tables["bench_seats"] = [
        {"id": pk, "turn": turn, "player": player} for pk, (turn, player) in enumerate(kept, 1)
    ]
