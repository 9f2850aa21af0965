"""The words that sheets use, in the languages we know, without case or accents (see `fold`)."""

import unicodedata


def fold(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", "".join(c for c in decomposed if not unicodedata.combining(c)))


def _index(groups: dict[str, str]) -> dict[str, str]:
    return {fold(word): meaning for meaning, words in groups.items() for word in words.split()}


CONCEPTS = _index(
    {
        "date": "date day played when timestamp datetime created started completed datum dato fecha data "
        "jour tag dia päivä pvm tarih дата 日期 日付 날짜",
        "time": "time zeit uhrzeit hora heure ora tijd tid godzina время 时间",
        "margin": "margin difference diff gd",
        "game": "race heat play "
        "game match matchup lobby fixture spiel partie partida partido partita jogo juego "
        "jeu wedstrijd spel kamp mecz gra zápas peli oyun ottelu игра матч 比赛 試合",
        "round": "round set leg frame runde satz ronda manche",
        "id": "id no nr num number # index idx n nummer numero",
        "player": "player user username nick nickname summoner gamertag participant competitor "
        "driver member person spieler spielerin teilnehmer jugador jugadora joueur joueuse giocatore "
        "jogador speler spiller spelare gracz hráč pelaaja oyuncu игрок 玩家 选手 選手 プレイヤー 선수",
        "players": "players names members lineup roster participants jugadores joueurs giocatori "
        "jogadores spelers spillere gracze игроки",
        "name": "name nom nombre nome naam navn namn imię nimi имя 姓名 名前 이름",
        "team": "team teams side squad pair mannschaft equipo équipe squadra equipa ploeg lag hold "
        "drużyna tým joukkue takım pareja dupla команда 队伍 チーム 팀",
        "position": "front back attack attacker attacking offense offence offensive off att atk "
        "defense defence defender defensive def forward striker goalie keeper goalkeeper gk captain "
        "top jungle mid bot adc support sturm stürmer angriff abwehr tor torwart vorne hinten "
        "delantero defensa portero attaque attaquant défenseur attacco difesa portiere aanval "
        "verdediging voor achter",
        "partner": "partner teammate mate compañero partenaire",
        "score": "score scores profit puan points point pts goals goal frames sets legs cups vp total "
        "totales totale totaal gesamt punkte "
        "tore goles gol gols puntos marcador buts punti punteggio pontos placar punten doelpunten mål "
        "poäng poeng bramki punkty skóre pisteet maalit skor счёт очки голы 比分 得分 得点 スコア 점수",
        "result": "result results outcome res wl ergebnis resultado résultat risultato uitslag "
        "resultaat wynik výsledek tulos sonuç результат 结果 結果 결과",
        "winner": "winner winners winning win wins won victor victors victory sieger gewinner sieg "
        "gewonnen ganador ganadores ganadora gagnant gagnants vainqueur vainqueurs vincitore "
        "vincitori vencedor vencedores winnaar winnaars vinder vinnare vinner zwycięzca vítěz "
        "voittaja kazanan победитель победители 胜者 勝者 승자",
        "loser": "loser losers looser loosers losing lose loss lost defeated verlierer perdedor "
        "perdedores perdedora perdant perdants perdente perdenti verliezer verliezers taber förlorare "
        "taper przegrany poražený häviäjä kaybeden проигравший проигравшие 败者 负者 敗者 패자",
        "draw": "draw drawn tie tied unentschieden remis empate nul pareggio gelijk gelijkspel "
        "oavgjort ничья",
        "rank": "rank classement place placement placing position pos finish finished standing platz "
        "platzierung rang puesto posición lugar posto posizione plaats plats miejsce место 名次 順位 순위",
        "map": "map track course arena stage karte mapa carte mappa карта",
        "notes": "notes note comment comments remarks remark description notiz notizen bemerkung "
        "kommentar notas comentario comentarios commentaire remarque opmerking opmerkingen uwagi "
        "комментарий",
        "decider": "tiebreak tiebreaker tb supertiebreak stb decider pens penalties shootout pso elfmeter "
        "penales rigori",
        # What a sheet may say of a game besides who played and who won.
        "other": "season saison temporada stagione seizoen year week month event tournament torneo turnier "
        "league division group grupo location venue duration length minutes mins dauer durée "
        "duración durata par pot referee ref "
        "umpire judge mvp motm server submitter reporter halftime ht sum average avg "
        "deck champion hero character civ civilization corporation role class",
        "table": "table court pitch board pod lane tisch brett mesa pista",
        "period": "half halbzeit period quarter inning periodo période viertel drittel",
        "conceded": "conceded allowed gegentore kassiert encajados encaissés subiti sofridos",
        "last": "last letzter dernier último ultimo laatste",
        "own_goal": "owngoal owngoals og autogol autogoles autogoals eigentor eigentore csc",
        "rated": "rated ranked",
        "rating": "rating ratings elo mmr mu sigma skill delta change expected odds probability",
    }
)
# Words that a heading may have without meaning anything else.
FILLERS = frozenset(
    fold(
        "of the at on is de del du la el der des van final more for per por fl qt vl dt desc unnamed"
    ).split()
)

_OTHER_SIDES = (
    "orange purple pink grey gray silver gold brown radiant dire allies axis ct bibs shirts skins colours "
    "colors north south east west challenger alpha bravo"
)
# Names for a side, each with the name that we compare it by.
SIDES = _index(
    {
        "red": "red rot rojo roja rouge rosso rood röd rød czerwony vermelho красные красный",
        "blue": "blue blau azul bleu blu blauw blå niebieski синие синий",
        "white": "white whites weiss blanco blancas blanc blancs bianco wit vit hvid branco белые "
        "light lights",
        "black": "black blacks schwarz negro negras noir noirs nero zwart svart sort preto чёрные dark darks",
        "green": "green grün verde vert groen",
        "yellow": "yellow gelb amarillo jaune giallo geel",
        "home": "home host heim local domicile casa thuis hemma hjemme хозяева",
        "away": "away visitor visitors visiting guest gast auswärts visitante extérieur ospite uit "
        "borta ude гости",
        "opponent": "opponent opponents opp against enemy gegner rival oponente adversaire "
        "adversário avversario tegenstander",
        "left": "left links",
        "right": "right rechts",
    }
    | {word: word for word in _OTHER_SIDES.split()}
)
NUMBERS = _index({"1": "one eins uno", "2": "two zwei dos deux", "3": "three", "4": "four"})
ORDINALS = _index(
    {
        "1": "first erster primero premier primo",
        "2": "second runnerup zweiter segundo deuxième secondo",
        "3": "third dritter tercero troisième terzo",
        "4": "fourth vierter cuarto",
        "5": "fifth",
        "6": "sixth",
        "7": "seventh",
        "8": "eighth",
    }
)

OUTCOMES = _index(
    {
        "win": "win won winner wins victory sieg gewonnen victoria ganado ganó ganador victoire "
        "gagné vittoria vitória winst vinst победа 胜 勝 승",
        "loss": "loss lost lose loser defeat niederlage verloren derrota perdido perdió défaite "
        "perdu sconfitta verlies förlust поражение 负 負 敗 패",
        "draw": "draw drawn drew tie tied unentschieden remis empate nul égalité pareggio gelijk "
        "gelijkspel oavgjort ничья 平 무 = ½ 0.5 0,5 .5 1/2",
    }
)
# Under a player's name, that they did not play.
ABSENT = frozenset({"x", "/", "dnp", "dns", "dnr", "abs", "absent", "out"})
BYES = frozenset({"bye", "freilos", "spielfrei", "exempt"})
# Win, loss and draw. One letter means different things in different languages, so a column keeps to one set.
OUTCOME_LETTERS = ("wld", "wlt", "gpe", "vde", "vdn", "gpn", "snu", "gvu", "wvg", "vpx", "vsp")
FLAGS = _index(
    {
        "yes": "1 1.0 1,0 yes y true t x ja j sí oui sim wahr vrai verdadero ✓ ✔ ✅",
        "no": "0 0.0 0,0 no n false f nein nee non não falsch faux falso ✗ ❌ -",
    }
)

MONTHS = _index(
    {
        "1": "january januar jänner janvier enero gennaio janeiro januari stycznia января январь",
        "2": "february februar février febrero febbraio fevereiro februari lutego февраля февраль",
        "3": "march märz mrz mars marzo março maart mrt marts marca марта",
        "4": "april avril abril aprile kwietnia апреля апрель",
        "5": "may mai mayo maggio maio mei maj maja мая май",
        "6": "june juni juin junio giugno junho czerwca июня июнь",
        "7": "july juli juillet julio luglio julho lipca июля июль",
        "8": "august août agosto augustus augusti sierpnia августа",
        "9": "september septembre septiembre settembre setembro września сентября сентябрь",
        "10": "october oktober octobre octubre ottobre outubro października октября октябрь",
        "11": "november novembre noviembre novembro listopada ноября ноябрь",
        "12": "december dezember décembre diciembre dicembre dezembro grudnia декабря декабрь",
    }
)
# Weekdays and the small words of a written date.
DATE_FILLERS = fold(
    "monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag "
    "samstag sonntag lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves "
    "viernes sábado domingo maandag dinsdag woensdag donderdag vrijdag zaterdag zondag lunedì martedì "
    "mercoledì giovedì venerdì sabato domenica st nd rd the of at del er le um uhr à г 年 月 日 년 월 일"
).split()
