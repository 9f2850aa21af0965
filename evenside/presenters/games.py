"""A game as the doors show it: its teams with their names, odds and rating changes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import F, prefetch_related_objects

from evenside.presenters.chat import chat_text
from evenside.presenters.counting import Counter, counts_in_words, scorers
from evenside.presenters.reports import score_in_words, who_beat_whom
from league.models import Game, Mode
from league.queries.games import StoredTeam, stored_teams
from league.queries.players import player_names
from league.results import outcome
from matchmaking.lobbies.counts import Counts
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.queries import odds_played
from matchmaking.models import Lobby
from ratings.models import Change, RatedGame

# A winner whose chance was at most this share of an even one: 40% of two teams, or 16% of five.
UPSET = 0.8
EVERYONE = "Everyone"


@dataclass(frozen=True)
class SeatView:
    id: int
    name: str
    stats: dict[str, float]
    change: Change | None


@dataclass(frozen=True)
class TeamView:
    number: int
    name: str
    rank: int
    score: float | None
    outcome: str
    chance: float | None
    seats: list[SeatView]
    sets: tuple[int, ...] = ()
    # The other team's.
    sets_against: tuple[int, ...] = ()

    @property
    def label(self) -> str:
        return self.seats[0].name if len(self.seats) == 1 else self.name

    @property
    def by_set(self) -> list[tuple[int, bool]]:
        """Its score in each set, and whether it won that set."""
        return [(own, own > other) for own, other in zip(self.sets, self.sets_against, strict=True)]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def player_ids(self) -> list[int]:
        return [seat.id for seat in self.seats]

    @property
    def stats(self) -> dict[str, dict[str, float]]:
        return {seat.name: seat.stats for seat in self.seats if seat.stats}

    @property
    def rated_seats(self) -> list[SeatView]:
        return [seat for seat in self.seats if seat.change]


@dataclass(frozen=True)
class GameView:
    game: Game
    teams: list[TeamView]
    rated: RatedGame | None
    # Where its lobby's teams had colours of their own.
    colours: Sequence[str] = ()

    @property
    def by_place(self) -> list[TeamView]:
        return sorted(self.teams, key=lambda team: team.rank)

    @property
    def winner(self) -> TeamView | None:
        return next((team for team in self.teams if team.outcome == "won"), None)

    @property
    def is_together(self) -> bool:
        return len(self.teams) == 1

    @property
    def is_each_for_themselves(self) -> bool:
        has_sides = len(self.teams) == 2 and self.game.mode.scoring != Mode.Scoring.PLACES
        return len(self.teams) > 1 and not has_sides and all(len(team.seats) == 1 for team in self.teams)

    @property
    def result(self) -> Outcome:
        stored = [StoredTeam((), team.rank, team.score, (), team.sets) for team in self.teams]
        return replace(Outcome.of(stored), is_forfeit=self.game.is_forfeit)

    @property
    def headline(self) -> str:
        """Such as "Blue won", with the score of two teams."""
        score = score_in_words(self.result) if len(self.teams) == 2 else ""
        if self.is_together:
            said = f"{self.teams[0].label} {self.teams[0].outcome}"
        elif self.winner:
            said = f"{self.winner.label} won"
        else:
            said = "A draw"
        return " ".join(filter(None, [said, score, "by forfeit" * self.game.is_forfeit]))

    @property
    def is_upset(self) -> bool:
        chance = self.winner.chance if self.winner and not self.game.is_forfeit else None
        return chance is not None and round(chance * len(self.teams), 2) <= UPSET

    @property
    def counts(self) -> Counts:
        return {seat.id: seat.stats for team in self.teams for seat in team.seats}

    @property
    def main_stat(self) -> str:
        """The mode's first that this game has, unless the mode has too many to single one out."""
        counter = Counter(self.game.mode.stat_names)
        had = (stat for stat in counter.stats if any(line.get(stat) for line in self.counts.values()))
        return next(had, "") if counter.is_short else ""

    @property
    def board(self) -> list[tuple[TeamView, str]]:
        """Its teams by place, each with those who have the main stat."""
        stat, counts = self.main_stat, self.counts
        return [(team, scorers(stat, counts, {s.id: s.name for s in team.seats})) for team in self.by_place]

    def chat_text(self, link: str) -> str:
        mode, names = self.game.mode, {s.id: chat_text(s.name) for team in self.teams for s in team.seats}
        sides = [", ".join(names[seat.id] for seat in team.seats) for team in self.teams]
        title = f"{chat_text(mode.name)}: " if mode.league.has_titles else ""
        lines = [f"{title}{who_beat_whom(sides, self.result)}"]
        lines += counts_in_words([self.main_stat], self.counts, names)
        if self.winner and self.is_upset:
            lines.append(f"An upset: the odds of that were {self.winner.chance:.0%}.")
        return "\n".join([*lines, link])


def team_name(mode: Mode, number: int, teams: int) -> str:
    return mode.team_name(number, teams) if teams > 1 else EVERYONE


def view_games(games: Sequence[Game], *, with_ratings: bool = True) -> list[GameView]:
    """Of any of one league's modes, in a fixed number of queries.

    The odds are the lobby's where there was one, else the forecast.
    """
    if not games:
        return []
    prefetch_related_objects(games, "mode")
    ids = [game.pk for game in games]
    teams = stored_teams(ids)
    names = player_names(
        games[0].mode.league, (player for each in teams.values() for team in each for player in team.players)
    )
    forecasts = RatedGame.objects.filter(game__in=ids, ladder__mode=F("game__mode"), ladder__is_official=True)
    rated = {row.game_id: row for row in forecasts} if with_ratings else {}
    lobby_odds = odds_played(Lobby.objects.filter(game__in=ids))
    with_names = Lobby.objects.filter(game__in=lobby_odds).exclude(team_names=[]).select_related("mode")
    named = {lobby.game_id: lobby for lobby in with_names}

    return [
        view_game(
            game, teams[game.pk], names, rated.get(game.pk), lobby_odds.get(game.pk), named.get(game.pk)
        )
        for game in games
        if game.pk in teams
    ]


def view_game(
    game: Game,
    teams: Sequence[StoredTeam],
    names: Mapping[int, str],
    forecast: RatedGame | None = None,
    lobby_odds: Mapping[frozenset[int], float] | None = None,
    with_team_names: Lobby | None = None,
) -> GameView:
    changes, odds = forecast.changes if forecast else {}, lobby_odds or {}
    lobby = with_team_names if _is_as_seated(teams, odds) else None
    called = dict(enumerate(lobby.team_names if lobby else (), 1))
    # Either may be of other teams: the game can be edited, and its ratings lag a moment behind.
    if odds.keys() != {frozenset(team.players) for team in teams}:
        odds = forecast.odds if forecast else {}
    ranks = [team.rank for team in teams]
    views = [
        TeamView(
            number,
            called.get(number) or team_name(game.mode, number, len(teams)),
            team.rank,
            team.score,
            outcome(team.rank, ranks),
            odds.get(frozenset(team.players)) if len(teams) > 1 else None,
            [
                SeatView(player, names[player], team.stats[seat] if team.stats else {}, changes.get(player))
                for seat, player in enumerate(team.players)
            ],
            team.sets,
            teams[-number].sets,
        )
        for number, team in enumerate(teams, 1)
    ]
    return GameView(game, views, forecast, lobby.colours if lobby else ())


def _is_as_seated(teams: Sequence[StoredTeam], seated: Collection[frozenset[int]]) -> bool:
    """Near enough for the teams to keep their names, even if an edit has mended a player."""
    pairs = zip(teams, seated, strict=False)
    return len(teams) == len(seated) and all(
        2 * len(seats & {*team.players}) > len(seats) for team, seats in pairs
    )
