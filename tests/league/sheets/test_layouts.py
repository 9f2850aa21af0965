import pytest

from league.sheets.reader import Choices, inspect_games, read_games
from tests.league.sheets.helpers import SAMPLES, brief, rows, told

SCORED = "Ana+Bo 10 > Cy+Di 7; Bo+Di 10 > Ana+Cy 4"
DOUBLES = "Ana+Bo > Cy+Di; Bo+Di > Ana+Cy"
SINGLES = "Ana > Bo; Cy > Ana"
SCORED_SINGLES = "Ana 11 > Bo 7; Cy 11 > Ana 4"
RACE = "Ana > Bo > Cy; Cy > Ana"
SCORED_RACE = "Ana 50 > Bo 40 > Cy 30; Cy 60 > Ana 20"


def previewed_roles(text):
    """What a preview page would send back, or remember for next time."""
    return {column.index: column.role for column in inspect_games(rows(text)).columns}


@pytest.mark.parametrize("expected", sorted(SAMPLES.glob("*.expected.csv")), ids=lambda path: path.name)
def test_each_sample_gives_its_games_file(expected):
    (sample,) = set(SAMPLES.glob(expected.name.replace("expected.csv", "*"))) - {expected}
    games, wanted = (read_games(path.read_bytes()).games for path in (sample, expected))
    assert [(g.played_at, brief(g)) for g in games] == [(g.played_at, brief(g)) for g in wanted]


@pytest.mark.parametrize(
    "header",
    [
        "Red Attack,Red Defence,Blue Attack,Blue Defence,Red Score,Blue Score",
        "red1,red2,blue1,blue2,red,blue",
        "Rot Sturm,Rot Abwehr,Blau Sturm,Blau Abwehr,Tore Rot,Tore Blau",
        "t1p1,t1p2,t2p1,t2p2,s1,s2",
        "A1,A2,B1,B2,Score A,Score B",
        "teama_player1,teama_player2,teamb_player1,teamb_player2,scorea,scoreb",
        "Player 1 Team A,Player 2 Team A,Player 1 Team B,Player 2 Team B,Score 1,Score 2",
        "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2",
        "Player 1A,Player 1B,Player 2A,Player 2B,Points 1,Points 2",
        "Team 1,,Team 2,,Score,",
        "Team 1,Team 1,Team 2,Team 2,Score,Score",
        "Player,Partner,Opponent 1,Opponent 2,Score,Opponent score",
        "RO,RD,BO,BD,RS,BS",
        "homePlayer1,homePlayer2,awayPlayer1,awayPlayer2,homeGoals,awayGoals",
        "Red sweeper,Red striker,Blue sweeper,Blue striker,Red goals,Blue goals",
        "Équipe 1 Joueur 1,Équipe 1 Joueur 2,Équipe 2 Joueur 1,Équipe 2 Joueur 2,Buts 1,Buts 2",
        "Támadó,Védő,Ellen támadó,Ellen védő,Lőtt,Kapott",
        "Red,,Blue,,Goals, // Front,Back,Front,Back,Red,Blue",
        "Results 2026 // Exported by,Ana //  // Red 1,Red 2,Blue 1,Blue 2,Red score,Blue score",
        "",
    ],
)
def test_a_column_per_seat(header):
    assert told(f"{header} // Ana,Bo,Cy,Di,10,7 // Cy,Ana,Di,Bo,4,10") == SCORED


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Blue score,Red score,Red,Blue // 7,10,Ana/Bo,Cy/Di // 10,4,Cy/Ana,Di/Bo", SCORED),
        ("#,Home,Away,Result // 1,Ana and Bo,Cy and Di,10:7 // 2,Cy and Ana,Di and Bo,4 : 10", SCORED),
        (
            ",Team 1,Team 2,Score // 0,Ana Bo,Cy Di,10–7 // 1,Bo Di,Ana Cy,10–4 // 2,Di Ana,Cy Bo,10–1",
            f"{SCORED}; Ana+Di 10 > Bo+Cy 1",
        ),
        (
            """a,b,score // "['Ana', 'Bo']","['Cy', 'Di']",10-7 // "['Cy', 'Ana']","['Di', 'Bo']",4-10""",
            SCORED,
        ),
        ("Team 1,Team 2,Score // Ana;Bo,Cy;Di,10-7 // Cy;Ana,Di;Bo,4-10", SCORED),
        (
            "| Team 1 | Team 2 | Score | // |---|---|---| // | Ana, Bo | Cy, Di | 10-7 | // "
            "| Cy, Ana | Di, Bo | 4-10 |",
            SCORED,
        ),
        ("Team 1     Team 2    Score // Ana & Bo   Cy & Di   10-7 // Cy & Ana   Di & Bo   4-10", SCORED),
        ("Ana & Bo vs Cy & Di 10-7 // Cy & Ana vs Di & Bo 4-10", SCORED),
        ("Ana + Bo 10-7 Cy + Di // Cy + Ana 4-10 Di + Bo", SCORED),
        ("Match,Score // Ana & Bo vs. Cy & Di,10-7 // Cy & Ana v Di & Bo,4-10", SCORED),
        ("1,Ana,Bo,10,7,Cy,Di // 2,Cy,Ana,4,10,Di,Bo", SCORED),
        ("Winners,Losers,Score // Ana & Bo,Cy & Di,10-7 // Di & Bo,Cy & Ana,4-10", SCORED),
        (
            "Winner 1,Winner 2,Loser 1,Loser 2,Winner score,Loser score // Ana,Bo,Cy,Di,10,7 // "
            "Di,Bo,Cy,Ana,10,4",
            SCORED,
        ),
        ("W1,W2,L1,L2,WS,LS // Ana,Bo,Cy,Di,10,7 // Di,Bo,Cy,Ana,10,4", SCORED),
        (
            "Team 1,Team 1 players,Team 2,Team 2 players,Winner // Owls,Ana + Bo,Cats,Cy + Di,Owls // "
            "Owls,Cy + Ana,Cats,Di + Bo,Cats",
            DOUBLES,
        ),
        ("WO,WD,LO,LD // Ana,Bo,Cy,Di // Di,Bo,Cy,Ana", DOUBLES),
        ("Red,Blue,Winner // Ana + Bo,Cy + Di,red // Cy + Ana,Di + Bo,Blue team", DOUBLES),
        ("Team A,Team B,Winning team // Ana + Bo,Cy + Di,A // Cy + Ana,Di + Bo,Team B", DOUBLES),
        ("Team A,Team B,Winner // Ana + Bo,Cy + Di,Bo & Ana // Cy + Ana,Di + Bo,Di + Bo", DOUBLES),
        ("Home,Away,Result // Ana + Bo,Cy + Di,H // Cy + Ana,Di + Bo,A", DOUBLES),
        ("Blue,Red,blue_win // Ana + Bo,Cy + Di,True // Cy + Ana,Di + Bo,False", DOUBLES),
        ("Team 1,Team 2,Team 2 won // Ana + Bo,Cy + Di,0 // Cy + Ana,Di + Bo,1", DOUBLES),
        (
            "Blue Top,Blue Mid,Red Top,Red Mid,Winner,MVP // Ana,Bo,Cy,Di,Blue,Bo // Cy,Ana,Di,Bo,Red,Di",
            DOUBLES,
        ),
        ("Date,Ana,Bo,Cy,Di,Ed // 2026-01-02,W,W,L,L, // 2026-01-03,L,W,L,W,", DOUBLES),
        ("Date,Ana,Bo,Cy,Di,Winner // 2026-01-02,A,A,B,B,A // 2026-01-03,A,B,A,B,B", DOUBLES),
        ("player1,player2,winner // Ana,Bo,1 // Ana,Cy,2", SINGLES),
        ("player1,player2,winner,loser // Ana,Bo,ana,Bo // Ana,Cy,Cy,Ana", SINGLES),
        ("Ana,Bo,Ana // Ana,Cy,Cy", SINGLES),
        ("Ana,beat,Bo // Cy,beat,Ana", SINGLES),
        ("Ana beat Bo // Cy beat Ana", SINGLES),
        ("Verlierer;Sieger // Bo;Ana // Ana;Cy", SINGLES),
        ("W,L // Ana,Bo // Cy,Ana", SINGLES),
        ("Победитель,Проигравший // Ana,Bo // Cy,Ana", SINGLES),
        ("Player,Opponent,Result // Ana,Bo,Win // Ana,Cy,Loss", SINGLES),
        ("White,Black,Result // Ana,Bo,1-0 // Ana,Cy,0-1 // Bo,Cy,½-½", f"{SINGLES}; Bo = Cy"),
        ("White,Black,Score // Ana,Bo,1 // Ana,Cy,0 // Bo,Cy,0.5", f"{SINGLES}; Bo = Cy"),
        (
            "white_id,white_rating,black_id,black_rating,winner // Ana,1500,Bo,1400,white // "
            "Ana,1510,Cy,1600,black // Bo,1,Cy,2,draw",
            f"{SINGLES}; Bo = Cy",
        ),
        ("Player 1,Civ 1,Player 2,Civ 2,Winner // Ana,Huns,Bo,Goths,Ana // Ana,Goths,Cy,Huns,Cy", SINGLES),
        ("winner_id,winner_name,loser_id,loser_name // u1,Ana,u2,Bo // u3,Cy,u1,Ana", SINGLES),
        ("winner_id,loser_id // 101,102 // 103,101", "101 > 102; 103 > 101"),
        (
            "Player 1,Team 1,Goals 1,Player 2,Team 2,Goals 2 // Ana,Ajax,11,Bo,Roma,7 // "
            "Ana,Roma,4,Cy,Ajax,11",
            SCORED_SINGLES,
        ),
        ("Player,Score,Player,Score // Ana,11,Bo,7 // Ana,4,Cy,11", SCORED_SINGLES),
        ("Winner,Score,Loser,Score // Ana,11,Bo,7 // Cy,11,Ana,4", SCORED_SINGLES),
        (
            "P1,P2,P1 Elo,P2 Elo,P1 pts,P2 pts,Referee // Ana,Bo,1500,1400,11,7,Cy // "
            "Ana,Cy,1510,1600,4,11,Bo",
            SCORED_SINGLES,
        ),
        (
            'Player A,Player B,Sets // Ana,Bo,"11-7, 9-11, 11-5" // Ana,Cy,"4-11,5-11"',
            "Ana 2 > Bo 1; Cy 2 > Ana 0",
        ),
        (
            "Player A,Player B,Set 1,Set 2,Set 3 // Ana,Bo,6-4,6-7(5),6-1 // Ana,Cy,4-6,5-7,",
            "Ana 2 > Bo 1; Cy 2 > Ana 0",
        ),
        (
            "A,B,A set 1,B set 1,A set 2,B set 2,A set 3,B set 3 // Ana,Bo,11,7,9,11,11,5 // "
            "Ana,Cy,4,11,5,11,,",
            "Ana 2 > Bo 1; Cy 2 > Ana 0",
        ),
        ("Spieler 1;Spieler 2;Punkte 1;Punkte 2 // Ana;Bo;2,5;1,5", "Ana 2.5 > Bo 1.5"),
        (
            'Player 1,Player 2,Winner // "Silva, Ana","Chen, Mei",1 // "Chen, Mei","Silva, Bo",2',
            "Silva, Ana > Chen, Mei; Silva, Bo > Chen, Mei",
        ),
        (
            "Winner,Loser // R&B,Ana // Ana,Bo // Cy,Di // Bo,AC/DC // C++,Nan",
            "R&B > Ana; Ana > Bo; Cy > Di; Bo > AC/DC; C++ > Nan",
        ),
        ("Winner,Player 2,Player 3 // Ana,Bo,Cy // Cy,Ana,", "Ana > Bo = Cy; Cy > Ana"),
        ('Winner,Other players // Ana,"Bo, Cy" // Cy,Ana', "Ana > Bo = Cy; Cy > Ana"),
        ("Player A,Player B,A wins,B wins // Ana,Bo,2,1 // Ana,Cy,0,2", "Ana 2 > Bo 1; Cy 2 > Ana 0"),
        ("Winner,Loser,Type // Ana,Bo,draw // Cy,Ana,win", "Ana = Bo; Cy > Ana"),
        ("Player,Opponent,Result // Ana,Bo,W // Bo,Ana,L // Ana,Cy,L // Cy,Ana,W", SINGLES),
        ("Player,Opponent,Result // Ana,Bo,W // Bo,Ana,L // Ana,Cy,L", f"Ana > Bo; {SINGLES}"),
        ("P1,P2,Result // Ana,Bo,Ana wins // Ana,Cy,Cy won", SINGLES),
        ("Home,Away,Goal difference // Ana,Bo,3 // Ana,Cy,-2", SINGLES),
        ("Ana,11,Bo,7 // Cy,11,Ana,4", SCORED_SINGLES),
        ("Winner,Loser // Chris,Chris B // Dan B,Dan // Al,Al B", "Chris > Chris B; Dan B > Dan; Al > Al B"),
        ("Ana,Bo,11,7", "Ana 11 > Bo 7"),
        ("Winner,Second,Third // Ana,Bo,Cy // Cy,Ana,", RACE),
        ("Platz 1,Platz 2,Platz 3 // Ana,Bo,Cy // Cy,Ana,-", RACE),
        ("3rd place,2nd place,1st place // Cy,Bo,Ana // ,Ana,Cy", RACE),
        ("Player 1,Rank 1,Player 2,Rank 2,Player 3,Rank 3 // Bo,2,Ana,1,Cy,3 // Ana,2,Cy,1,,", RACE),
        ('Game,Players,Winner // Catan,"Ana, Bo, Cy",Ana // Azul,"Ana, Cy",Cy', "Ana > Bo = Cy; Cy > Ana"),
        ("Player 1,Player 2,Player 3,Winner // Ana,Bo,Cy,Ana // Ana,Cy,,Cy", "Ana > Bo = Cy; Cy > Ana"),
        (
            "Game,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3 // Catan,Bo,40,Ana,50,Cy,30 // "
            "Azul,Ana,20,Cy,60,,",
            SCORED_RACE,
        ),
        ("1st,Score,2nd,Score,3rd,Score // Ana,50,Bo,40,Cy,30 // Cy,60,Ana,20,,", SCORED_RACE),
    ],
)
def test_a_row_per_game(text, games):
    assert told(text) == told(text, roles=previewed_roles(text)) == games


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (
            "match_id,name,side,goals // a,Ana,Red,10 // a,Bo,Red,10 // a,Cy,Blue,7 // a,Di,Blue,7 // "
            "b,Ana,Red,4 // b,Cy,Red,4 // b,Bo,Blue,10 // b,Di,Blue,10",
            SCORED,
        ),
        (
            "Game,Team,Player,Score // 1,A,Ana,10 // ,,Bo, // ,B,Cy,7 // ,,Di, // 2,A,Ana,4 // "
            ",,Cy, // ,B,Bo,10 // ,,Di,",
            SCORED,
        ),
        (
            "Game,Team,Player,Goals // 1,A,Ana,6 // 1,A,Bo,4 // 1,B,Cy,7 // 1,B,Di,0 // 2,A,Ana,2 // "
            "2,A,Cy,2 // 2,B,Bo,1 // 2,B,Di,9",
            SCORED,
        ),
        ("Game,Players,Score // 1,Ana & Bo,10 // 1,Cy & Di,7 // 2,Ana & Cy,4 // 2,Bo & Di,10", SCORED),
        ("Game,Player 1,Player 2,Score // 1,Ana,Bo,10 // 1,Cy,Di,7 // 2,Ana,Cy,4 // 2,Bo,Di,10", SCORED),
        (
            "Partido,Jugador,Resultado // 2,Ana,P // 1,Ana,G // 1,Bo,G // 2,Bo,G // 1,Cy,P // "
            "2,Cy,P // 1,Di,P // 2,Di,G",
            DOUBLES,
        ),
        (
            "Partie,Joueur,Résultat // 1,Ana,V // 1,Bo,V // 1,Cy,D // 1,Di,D // 2,Ana,D // 2,Cy,D // "
            "2,Bo,V // 2,Di,V",
            DOUBLES,
        ),
        (
            "game,player,won // 1,Ana,x // 1,Bo,x // 1,Cy, // 1,Di, // 2,Ana, // 2,Cy, // 2,Bo,x // 2,Di,x",
            DOUBLES,
        ),
        (
            "game,player,team,winner // 1,Ana,1,1 // 1,Bo,1,1 // 1,Cy,2,1 // 1,Di,2,1 // 2,Ana,1,2 // "
            "2,Cy,1,2 // 2,Bo,2,2 // 2,Di,2,2",
            DOUBLES,
        ),
        ("1,Ana,W // 1,Bo,W // 1,Cy,L // 1,Di,L // 2,Ana,L // 2,Cy,L // 2,Bo,W // 2,Di,W", DOUBLES),
        (
            "Date,Player,Place // 2026-01-02,Ana,1st // 2026-01-02,Bo,2nd // 2026-01-02,Cy,3rd // "
            "2026-01-03,Ana,2nd // 2026-01-03,Cy,1st",
            RACE,
        ),
        ("Cup,Driver,Position // Spa,Ana,1 // Spa,Bo,2 // Spa,Cy,3 // Imola,Cy,1 // Imola,Ana,2", RACE),
        ("Player,Place // Ana,1 // Bo,2 // Cy,3 //  // Cy,1 // Ana,2", RACE),
        (
            "Date,Game,Player,Points // 2026-01-02,Azul,Ana,50 // 2026-01-02,Azul,Bo,40 // "
            "2026-01-02,Azul,Cy,30 // 2026-01-03,Azul,Ana,20 // 2026-01-03,Azul,Cy,60",
            SCORED_RACE,
        ),
        ("game,player,win // 1,Ana,1 // 1,Bo,0 // 1,Cy,0 // 2,Ana,0 // 2,Cy,1", "Ana > Bo = Cy; Cy > Ana"),
        ("game,player,result // 1,Ana,draw // 1,Bo,draw // 2,Ana,win // 2,Bo,loss", "Ana = Bo; Ana > Bo"),
        ("game,team,player,rank // 1,1,Ana,1 // 1,2,Bo,2", "Ana > Bo"),
        ("game,played_at,team,player,rank,score // 1,,1,A & B,,3 // 1,,2,None,,1", "A & B 3 > None 1"),
    ],
)
def test_a_row_per_player(text, games):
    assert told(text) == told(text, roles=previewed_roles(text)) == games


@pytest.mark.parametrize(
    ("text", "choice", "answers"),
    [
        ("Ana,Bo // Cy,Ana", "winner", {"first": SINGLES, "last": "Bo > Ana; Ana > Cy"}),
        ("p1,p2,winner // Ana,Bo,1 // Ana,Cy,0", "winner", {"first": SINGLES, "last": "Bo > Ana; Ana > Cy"}),
        ("Date,Ana,Bo // 2026-01-02,1,2", "numbers", {"places": "Ana > Bo", "scores": "Bo 2 > Ana 1"}),
        (
            "1,Ana,1 // 1,Bo,2 // 2,Ana,1 // 2,Bo,2",
            "numbers",
            {"places": "Ana > Bo; Ana > Bo", "scores": "Bo 2 > Ana 1; Bo 2 > Ana 1"},
        ),
        (
            'Winner,Loser // "Ana, Bo","Cy, Di"',
            "team_cells",
            {"split": "Ana+Bo > Cy+Di", "whole": "Ana, Bo > Cy, Di"},
        ),
        (
            "P1,P2,P3,P4,Winner // Ana,Bo,Cy,Di,2",
            "sides",
            {"teams": "Cy+Di > Ana+Bo", "alone": "Bo > Ana = Cy = Di"},
        ),
        (
            "P1;P2;Score 1;Score 2 // Ana;Bo;1,250;2",
            "decimal_mark",
            {".": "Ana 1250 > Bo 2", ",": "Bo 2 > Ana 1.25"},
        ),
    ],
)
def test_what_the_sheet_leaves_open_is_asked(text, choice, answers):
    inspection = inspect_games(rows(text))
    (question,) = inspection.questions
    assert not inspection.is_ready
    assert (question.choice, {answer.value for answer in question.answers}) == (choice, set(answers))
    for answer, games in answers.items():
        sheet = read_games(rows(text), Choices(**{choice: answer}))
        assert "; ".join(map(brief, sheet.games)) == games


def test_a_lone_score_is_the_losers_if_it_must_be_and_is_otherwise_asked():
    assert told("Winner,Loser,Score // Ana,Bo,0 // Cy,Ana,9") == "Ana > Bo 0; Cy > Ana 9"
    unsure = "Winner,Loser,Score // Ana,Bo,3 // Cy,Ana,9"
    assert [question.choice for question in inspect_games(rows(unsure)).questions] == ["lone_score"]
    assert told(unsure, lone_score="ignore") == SINGLES
    assert told(unsure, lone_score="losers") == "Ana > Bo 3; Cy > Ana 9"
    assert told(unsure, winning_score=10) == "Ana 10 > Bo 3; Cy 10 > Ana 9"
    assert told(unsure, roles={2: "winner_score"}) == "Ana 3 > Bo; Cy 9 > Ana"


def test_a_name_repeated_in_a_team_is_one_player():
    sheet = read_games(rows("WO,WD,LO,LD // Ana,ana,Bo,Bo // Ana,Bo,Cy,Di"))
    assert brief(sheet.games[0]) == "Ana > Bo"
    assert sheet.notices == ("A name repeated within a team was counted once (line 2).",)


def test_stats_get_our_names_and_gaps_stay_unknown():
    text = (
        "Game,Player,Steam,Result,K,DMG,Score // 1,Ana,76561198000000001,W,9,,12 // "
        "1,Bo,76561198000000002,L,0,5,3"
    )
    sheet = read_games(rows(text))
    assert sheet.stat_names == ("kills", "damage")
    assert [team.stats for team in sheet.games[0].teams] == [({"kills": 9},), ({"kills": 0, "damage": 5},)]


def test_the_low_score_can_win():
    assert told("P1,P2,Score // Ana,Bo,70-72", high_score_wins=False) == "Ana 70 > Bo 72"
