from django.dispatch import Signal

# Sent inside the transaction after which the tables and official ratings read differently. Arguments:
#   league
#   since   the (sort time, game id) of the earliest game affected, or None for the beginning
standings_changed = Signal()
