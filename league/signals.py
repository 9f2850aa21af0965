from django.dispatch import Signal

# Sent inside the transaction that changed what ratings rest on. Arguments:
#   league
#   mode    None for all of the league's modes
#   since   the (sort time, game id) of the earliest game affected, or None for the beginning
history_changed = Signal()

# Sent inside the transaction that edited, voided or restored a game. Argument: game.
game_changed = Signal()

# Sent inside the transaction that made a mode or changed its stats, so that the apps above can set it up.
mode_saved = Signal()

# Sent inside the transaction that stores games' stats. Arguments: mode, names, lines.
stats_arrived = Signal()

# Sent inside the transaction that is about to delete a player. Arguments: player, actor.
player_leaving = Signal()

# Sent inside the transaction that put a player out of their league. Arguments: player, actor.
player_put_out = Signal()

# Sent inside the transaction that changed a league's time zone. Arguments: league, old_zone.
zone_changed = Signal()

# Sent inside the transaction that made a mode which is to have another's rules. Arguments: mode, model.
mode_modelled = Signal()

# Sent inside the transaction after which tables, official ratings or honours may read differently.
# Arguments: league, and since as in `history_changed`.
standings_changed = Signal()

# Sent inside the transaction that gave a season which had ended a last day still to come. Argument: season.
season_reopened = Signal()

# Sent inside the transaction that is about to replace a player's browser by their account.
# Arguments: device, user.
device_succeeded = Signal()

# Sent inside the transaction that hides a league which is to be deleted. Argument: league.
league_closing = Signal()
