"""A cup as it stands, read once."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from django.db.models import Prefetch, Q, QuerySet

from league.errors import Conflict
from league.models import League, Mode, Player
from league.queries.leagues import revision_of
from league.queries.remembering import remembered
from matchmaking.algorithms.cups import ties
from matchmaking.algorithms.cups.groups import Points
from matchmaking.algorithms.cups.progress import Progress, Rulings
from matchmaking.lobbies.queries import same_split
from matchmaking.models import Cup, Entrant, Lobby, Tie
from ratings.queries.ladders import load_forecaster, official_ladder


class CupState:
    def __init__(self, cup: Cup, *, replay: bool = False) -> None:
        self.cup, self._replay = cup, replay
        self.entrants = {each.seed: each for each in cup.entrants.prefetch_related("players")}
        self.ties = {tie.number: tie for tie in cup.ties.all()}
        # By tie's id, oldest first.
        self.unfinished: dict[int, list[Lobby]] = {}
        for lobby in cup.league.lobbies.unfinished().filter(tie__cup=cup).order_by("pk"):
            self.unfinished.setdefault(lobby.tie_id or 0, []).append(lobby)

    @cached_property
    def progress(self) -> Progress:
        gone = [each for each in self.entrants.values() if each.withdrawn_at]
        gone.sort(key=lambda each: (each.withdrawn_at, each.seed))
        win, draw, loss = self.cup.points
        rulings = Rulings(
            Points(win, draw, loss, self.cup.mode.high_score_wins),
            [each.seed for each in gone],
            {each.seed for each in gone if each.keeps_its_place},
            {(group, place): seed for group, place, seed in self.cup.qualified},
        )
        return Progress([self._plain(tie) for tie in self.ties.values()], rulings, replay=self._replay)

    def players(self, seed: int | None) -> list[int]:
        return [player.pk for player in self.entrants[seed].players.all()] if seed else []

    def _plain(self, tie: Tie) -> ties.Tie:
        first, second = tie.sources
        return ties.Tie(
            number=tie.number,
            stage=tie.stage,
            round=tie.round,
            position=tie.position,
            group=tie.group,
            sources=(ties.Source(*first), ties.Source(*second)),
            best_of=tie.best_of,
            sides=(tie.first, tie.second),
            games=[ties.Score(*game) for game in tie.games],
            awarded=tie.awarded,
            is_reported=any(each.status == Lobby.Status.REPORTED for each in self.unfinished.get(tie.pk, ())),
        )


def chances_of(state: CupState) -> dict[int, float]:
    """Each seed's chance of the title, by the official ratings as they stand."""
    from matchmaking.algorithms.cups.chances import title_chances

    progress, seeds = state.progress, state.entrants.keys()
    if progress.is_over or 1 in progress.places:
        return {seed: float(seed == progress.places.get(1)) for seed in seeds}
    # Every phone that shows a cup asks for it after each result.
    kept = remembered(state.cup.league, revision_of(state.cup.league), _no_chances_yet, state.cup.pk)
    if not kept:
        kept |= title_chances(progress, len(seeds), _odds_between(state))
    return kept


def _odds_between(state: CupState) -> Callable[[int, int], float]:
    teams, ladder = {seed: state.players(seed) for seed in state.entrants}, official_ladder(state.cup.mode)
    system = load_forecaster(ladder, [player for team in teams.values() for player in team]).system
    odds = _odds(state.cup.pk, state.cup.league.created_at, ladder.system, repr(ladder.settings))

    def as_shown(player: int) -> tuple[float, ...]:
        skill = system.skill(player)
        return player, round(skill.mean, system.decimals), round(skill.uncertainty, system.decimals)

    shown = {seed: list(map(as_shown, team)) for seed, team in teams.items()}

    def beats(first: int, second: int) -> float:
        ratings = shown[first], shown[second]
        if (known := odds.get((first, second))) is None or known[0] != ratings:
            known = odds[first, second] = ratings, system.win_chances([teams[first], teams[second]])[0]
        return known[1]

    return beats


@lru_cache(maxsize=4)
def _odds(*of_cup: object) -> dict[tuple[int, int], tuple[object, float]]:
    """A large cup has thousands of pairs. Each keeps its odds until one of its ratings shows otherwise."""
    return {}


def _no_chances_yet(cup_id: int) -> dict[int, float]:
    return {}


def champions(league: League) -> QuerySet[Entrant]:
    """Newest cup first."""
    won = Entrant.objects.filter(cup__league=league, place=1).select_related("cup__mode")
    return won.prefetch_related("players").order_by("-cup_id")


def cups_won(player: Player) -> QuerySet[Entrant]:
    """Newest first."""
    return player.cup_entries.filter(place=1).select_related("cup").order_by("-cup_id")


def with_champions(cups: QuerySet[Cup]) -> QuerySet[Cup]:
    """Each has no entrant loaded but its champion."""
    won = Entrant.objects.filter(place=1).prefetch_related("players")
    return cups.select_related("mode").prefetch_related(Prefetch("entrants", won))


def next_fixtures(player: Player) -> list[tuple[Tie, Entrant]]:
    """In each of their cups, the first dated tie that is still to come, with whom it is against."""
    fixtures = []
    for own in player.cup_entries.filter(withdrawn_at=None, cup__next_day__isnull=False).select_related(
        "cup"
    ):
        rivals = own.cup.entrants.filter(withdrawn_at=None).exclude(seed=own.seed)
        theirs = Q(first=own.seed, second__in=rivals.values("seed")) | Q(
            second=own.seed, first__in=rivals.values("seed")
        )
        later = own.cup.ties.filter(theirs, day__gt=player.league.today(), awarded=None, games=[])
        if tie := later.order_by("day", "number").first():
            fixtures.append((tie, rivals.get(seed=(tie.second if tie.first == own.seed else tie.first) or 0)))
    return fixtures


def tie_between(mode: Mode, lineup: Sequence[Sequence[int]]) -> Tie | None:
    """A tie of just these teams that is open, or waits for its day."""
    theirs = Entrant.objects.filter(cup__mode=mode, cup__ended_at=None, players=lineup[0][0])
    for entrant in theirs.select_related("cup"):
        state = CupState(entrant.cup)
        for number, tie in state.ties.items():
            is_due = number not in state.progress.verdicts and (tie.day or tie.pk in state.unfinished)
            if is_due and same_split(lineup, map(state.players, (tie.first, tie.second))):
                return tie
    return None


def check_in_no_cup(player: Player) -> None:
    if entrant := player.cup_entries.select_related("cup").first():
        message = f"{player.name} is in {entrant.cup}, which needs them. Rename or merge them instead."
        raise Conflict(message, code="player_in_cup")


def check_stored_cup(cup: Cup) -> None:
    """Of one from an archive. Whatever is wrong with it raises an error of some kind."""
    state = CupState(cup)
    seeds, progress = range(1, len(state.entrants) + 1), state.progress
    sides = {side for tie in progress.ties.values() for side in tie.sides if side}
    is_whole = state.ties and all(map(state.players, seeds)) and sides.issubset(seeds)
    if not (is_whole and set(progress.places.values()).issubset(seeds)):
        raise ValueError(cup)
