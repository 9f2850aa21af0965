from evenside.api.ratings import comparison, players, settings, stats

ROUTES = [*settings.ROUTES, *comparison.ROUTES, *stats.ROUTES, *players.ROUTES]
