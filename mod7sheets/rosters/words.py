"""Every word that is known on a sign-up sheet, in English, German, French and Spanish.

To teach it a new word, add that to its list. Write it in lower case and with no accents. A space
also matches a hyphen or nothing, so "game master" covers "gamemaster". A * stands for any ending.
"""

import re

# Answers

YES = "yes, y, x, 1, true, ✓, ✔, ja, wahr, oui, vrai, si, verdadero"
NO = "no, n, 0, false, nein, falsch, non, faux, falso"

GAME_MASTER = """gm, gming, dm, dming, game master, dungeon master, keeper, referee, storyteller,
    run a game, running a game, spielleit*, maitre du jeu, meneu*"""
# These mean a game master in a column of roles, but could be anything elsewhere.
GAME_MASTER_AS_A_ROLE = """mc, sl, mj, dj, master, narrator, judge, run, running, meister*, leiten,
    maitre*, narrador*, director*"""
MAY_BE_GAME_MASTER = "host*, organi*, facilitat*, lead*, leit*"
PLAYER = """player, play, playing, pc, participant*, spieler*, spielen, teilnehmer*, joueu*, jouer,
    jugador*, jugar"""

COMING = """in, ok, confirmed, attending, going, coming, paid, registered, checked in, approved,
    accepted, booked, complete, completed, active, valid, bestatigt, bezahlt, angemeldet, zugesagt,
    confirme, confirmee, paye, payee, inscrit, inscrite, confirmado, confirmada, pagado, pagada,
    inscrito, inscrita"""
NOT_COMING = """cancelled, canceled, refunded, declined, withdrawn, void, voided, not attending,
    not going, not coming, wait list, wait listed, waiting list, on waiting list,
    on the wait list, on the waiting list, storniert, abgesagt, abgemeldet,
    erstattet, warteliste, nachrucker, annule,
    annulee, rembourse, remboursee, refuse, refusee, liste d'attente, cancelado, cancelada,
    reembolsado, reembolsada, rechazado, rechazada, lista de espera"""
NOT_COMING_IF_ALONE = "waiting, reserve, reserves, standby"  # but not "waiting for payment"
# An answer that has one of these is probably from someone who is not coming, and is asked about.
MAY_NOT_BE_COMING = """cancel*, refunded, withdr*, dropped, drop out, dropout*, no show,
    no longer coming, can't make it, cannot make it, can't come, cannot come, can't attend,
    cannot attend, unable to attend, won't be there, storn*, absage*, abmeldung*, annul*"""

NOT = "no, not, never, ex, former, but, except, nicht, kein*, non, pas"
UNSURE = """maybe, if, or, backup, either, need, looking for, vielleicht, oder, ersatz*, suche,
    peut, ou, quizas"""
NO_LONGER = "from, off, was, von"  # as in "moved off the waiting list"
ANY_GAME = """any, anything, any game, none, n/a, tba, tbc, tbd, no preference, don't mind,
    don't know, egal, peu importe, cualquiera"""

LANGUAGES = {
    "en": "english, englisch, anglais, ingles",
    "de": "german, deutsch, allemand, aleman",
    "fr": "french, franzosisch, francais, frances",
    "es": "spanish, spanisch, espagnol, espanol",
}
TIMES_OF_PLAY = """monday, tuesday, wednesday, thursday, friday, saturday, sunday, sat, sun,
    morning, afternoon, evening, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag,
    vendredi, samedi, dimanche, viernes, sabado, domingo"""

# Rows and tabs that stand for nobody and nothing

TOTAL = "total, totals, grand total, sub total, sum, points possible, summe, gesamt"
UNNAMED_TAB = "sheet, form responses, tabelle, formularantworten, feuille, feuil, hoja"

# Headings for names

NAME = "name, nom, nombre"  # a whole name, or either half of one
NAMES = "namen, noms, nombres"
FULL_NAME = """first and last name, first & last name, first name and last name,
    first name & last name, vor und nachname, vor- und nachname, vorname und nachname,
    vollstandiger name, nom complet, nom et prenom, prenom et nom, nombre completo,
    nombre y apellido, nombre y apellidos"""
FIRST_NAME = """first, first name, first names, given name, given names, fore name, fore names,
    name (first), vorname, prenom, prenoms, nombre de pila"""
LAST_NAME = """last, last name, family name, sur name, name (last), nachname, familienname,
    nom de famille, apellido, apellidos, primer apellido, segundo apellido"""
NICKNAME = "badge name, display name, preferred name, nick name"
COMMON_PERSON = "player, holder, attendee, participant"
PERSON = f"""{COMMON_PERSON}, student, pupil, member, guest, spieler, teilnehmer, joueur, eleve,
    jugador, alumno, estudiante"""
YOUR = "your, dein, deine, ihr, ihre, votre, ton, tu, su"

# Headings for the other columns

ROLE = "role, rolle, rol"
GAME = "game, system, game system, rpg system, spiel, spielsystem, jeu, juego"
LANGUAGE = "lang, language, sprache, langue, idioma"
COUNT = "count, copies, sheets"
STATUS = "status, rsvp, statut, etat, estado"
BEFORE_STATUS = "order, ticket, booking, registration, rsvp, teilnahme, anmelde, buchungs"
GROUPS = [  # in the order in which they are joined: "Sunday, Room 2, Table 4"
    "day, jour, dia",
    "session, sesion, slot, time slot, runde, creneau, turno",
    "room, raum, salle, sala",
    "group, gruppe, groupe, grupo",
    "table, space, tisch, mesa",
]
EVENT = "event, scenario, adventure, module, abenteuer, szenario, aventure, aventura"
WHICH = "which, what, welch*, quel*, que, cual"  # at the start of a question
CONTACT = "email*, e mail*, phone*, telephone*, timestamp, zeitstempel, horodateur, marca temporal"
# Columns about these are never asked about, whatever their answers are.
NOT_OUR_BUSINESS = """experience*, before, favourite, favorite, shirt*, age, gender, pronouns,
    last year, last time, previous*, second choice, letztes jahr, zweitwunsch,
    erfahrung*, lieblings*, alter, experiencia"""

# Headings above yes and no. One that is in a list of ASKS is used, if that is the whole heading.
# One that only has a word of ABOUT in it is asked about.

ASKS_IF_COMING = """coming, attending, are you coming, are you attending, will you come,
    will you attend, will you be attending, can you come, can you attend, will you be there,
    will you be joining us, kommst du, bist du dabei, teilnahme,
    venez vous, asistiras"""
ABOUT_COMING = """coming, come, attend, attending, be there, joining, make it, kommst, dabei,
    teilnehmen, teilnahme, venez, asistir*"""
ASKS_IF_NOT_COMING = f"""{NOT_COMING}, {NOT_COMING_IF_ALONE}, void status, have you cancelled,
    cancelled on, cancelled at, abgesagt am"""
ABOUT_NOT_COMING = f"{NOT_COMING}, {MAY_NOT_BE_COMING}"
ASKS_IF_GAME_MASTER = """gm, dm, game master, dungeon master, are you a gm, are you the gm,
    are you a dm, are you a game master, are you running a game, sl, spielleiter, spielleitung,
    mj"""
ABOUT_GAME_MASTER = f"{GAME_MASTER}, run, running, leit*"
ASKS_FOR_LARGE_PRINT = """large print, do you need large print, would you like large print,
    grossdruck, gros caracteres, letra grande"""
ABOUT_LARGE_PRINT = (
    "large print, larger print, big print, grossdruck, gros caracteres, letra grande"
)


def any_of(*lists: str) -> str:
    """Return a regular expression that matches any one word of these lists, the longest first."""
    words = {" ".join(word.split()) for text in lists for word in text.split(",")}
    patterns = (
        re.escape(word).replace(r"\ ", "[ -]?").replace(r"\*", r"\w*")
        for word in sorted(words, key=lambda word: (-len(word), word))
    )
    return f"(?:{'|'.join(patterns)})"
