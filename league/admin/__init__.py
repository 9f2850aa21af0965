from league.admin import games, leagues, players

__all__ = ["games", "leagues", "players"]
