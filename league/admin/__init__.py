from league.admin import games, leagues, players
