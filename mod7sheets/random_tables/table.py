"""From a table's file to a die of words, with its label and a sentence on how it was read."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from .. import feedback, limits
from ..dice import face_lists
from ..dice.distribution import Dice
from ..dice.notation import parse_stored
from ..errors import InputError, quoted
from ..inputs import File, check_size, hidden_character, read_text
from ..rows import text as text_rows
from ..rows.row import WORKBOOK_SIGNATURES, Row, tidy
from .columns import from_rows, is_heading_row
from .lists import PLAIN_HEADING, Listing, doubt_way_of_rolling, from_lines
from .numbering import NAMED_DIE, Fault, TableEntry, weighed

FIELD = "random_table"
# JSON, HTML, our own d{…} and game files, and a tool's {a|b}.
_OTHER_FORMAT = re.compile(
    r"""\A\s*(\{|\[\s*["{\[]|<[!?a-z]|(d|deck)\{)|^players *=""", re.MULTILINE
)
_RULE = re.compile(r"[-=_*~`+|: ]{3,}")  # as under a heading
_MARKUP = [
    (r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]", r"\1"),  # [[page|words]]
    (r"!?\[([^\]]*)\]\([^)]*\)", r"\1"),  # [words](address)
    (r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)(.{1,300}?)(?<=\S)\1(?!\w)", r"\2"),
    (r"<br ?/?>", " "),
    (r"</?(?:b|i|u|em|strong|span|sup|sub|small)\b[^>]*>", ""),
    (r"\\([-*_|.#+\[\]()])", r"\1"),
]
_DITTO = re.compile(r"""["“”„〃]+|''|ditto\.?|(same )?as above\.?""", re.IGNORECASE)
_HEADER_LINES = 5  # how far down a pasted CSV's headings are looked for


class RandomTable(NamedTuple):
    dice: Dice
    label: str
    summary: str


def read_random_table(file: File) -> RandomTable:
    try:
        listing = _listing(file)
        entries, how = _with_odds(listing)
        dice = _die_of(entries)
    except Fault as fault:
        raise InputError(_sentence(file, fault), FIELD) from None
    except InputError as error:
        raise InputError(str(error), FIELD) from None
    for doubt in listing.doubts:
        feedback.warn("table", _sentence(file, doubt))
    label = _label(listing.title, file)
    ends = f"from {quoted(entries[0].text)} to {quoted(entries[-1].text)}"
    return RandomTable(dice, label, f"{label}: {len(entries):,} entries{how}, {ends}.")


def _sentence(file: File, fault: Fault) -> str:
    place = f"{file.name}, line {fault.line}" if fault.line else file.name
    return f"{place}: {fault.problem}."


def _listing(file: File) -> Listing:
    if file.content.startswith(WORKBOOK_SIGNATURES):
        return from_rows(_workbook_rows(file))
    check_size(file.name, len(file.content) // 2, limits.TABLE_BYTES)  # It may be in UTF-16.
    content, _ = read_text(file)
    check_size(file.name, len(content.encode()), limits.TABLE_BYTES)
    if "\0" in content or content.startswith("%PDF") or _OTHER_FORMAT.search(content):
        raise Fault(0, "this is another program's format; give the entries as text, one on a line")
    without_fences = re.sub(r"(?m)^```\w*", "", content)
    lines = re.split(r"\r\n?|[\n\f\u2028\u2029]", without_fences)
    listing = _from_text(file, lines)
    return listing._replace(doubts=listing.doubts + doubt_way_of_rolling(lines))


def _from_text(file: File, lines: Sequence[str]) -> Listing:
    filled = [line.strip() for line in lines if line.strip()]
    if any(map(_is_under_headings, filled)) or _most_have("|", filled):
        return _markdown_table(lines)
    if delimiter := _delimiter(file, lines, filled):
        table = text_rows.split(file.name, [f"{line}\n" for line in lines], delimiter)
        return from_rows(_without_markup(table.rows))
    rows = [Row(number, [line]) for number, line in enumerate(lines, 1)]
    return from_lines(_without_markup([row for row in rows if not _RULE.fullmatch(row.cell(0))]))


def _workbook_rows(file: File) -> list[Row]:
    from ..rows.workbook import read_workbook  # It is slow to load, and text does not need it.

    tabs = read_workbook(file)
    if len(tabs) > 1:
        feedback.warn(
            "table",
            f"{file.name}: only the tab {quoted(tabs[0].name)} is read; save any other table "
            "in a file of its own.",
        )
    rows = tabs[0].rows if tabs else []
    size = sum(len(cell.encode()) for row in rows for cell in row.cells)
    check_size(file.name, size, limits.TABLE_BYTES)
    return _without_markup(rows)


def _most_have(delimiter: str, lines: Sequence[str]) -> bool:
    return 2 * sum(delimiter in line for line in lines) > len(lines)


def _delimiter(file: File, lines: Sequence[str], filled: Sequence[str]) -> str:
    """Commas and semicolons are text, except in a .csv file or under a heading such as weight."""
    if _most_have("\t", filled):
        return "\t"
    for delimiter in ";,":
        top = text_rows.split(file.name, lines, delimiter, max_rows=_HEADER_LINES).rows
        if any(len(row.filled_cells()) > 1 and is_heading_row(row) for row in top):
            return delimiter
    if not file.name.lower().endswith(".csv"):
        return ""
    return ";" if _most_have(";", filled) else ","


def _is_under_headings(line: str) -> bool:
    return bool(_RULE.fullmatch(line.strip())) and "|" in line and "-" in line


def _markdown_table(lines: Sequence[str]) -> Listing:
    """Text above the rows is the title. Notes below them are left out."""
    title: list[str] = []
    rows: list[Row] = []
    has_header = False
    notes: list[int] = []
    for number, line in enumerate(lines, 1):
        if _is_under_headings(line):
            if len(rows) > 1:
                raise Fault(number, "a second table begins; put each in a file of its own")
            has_header = bool(rows)
        elif "|" in line:
            # A link's own bar would cut it in two.
            cells = re.split(r"(?<!\\)\|", re.sub(*_MARKUP[0], line))
            rows += _without_markup([Row(number, cells)])
        elif not _plain(line) or _RULE.fullmatch(line):
            continue
        elif rows:
            notes.append(number)
        else:
            title.insert(0 if line.startswith("#") else len(title), _plain(line.lstrip("#")))
    if notes and notes[0] < rows[-1].number:
        raise Fault(notes[0], "this stands between the table's rows; put each row on one line")
    return from_rows(rows, title, has_header)


def _without_markup(rows: Sequence[Row]) -> list[Row]:
    cleaned = [Row(row.number, list(map(_plain, row.cells))) for row in rows]
    return [row for row in cleaned if any(row.cells)]


def _plain(text: str) -> str:
    if re.search(r"[\[*_`<\\&]", text):
        for pattern, replacement in _MARKUP:
            text = re.sub(pattern, replacement, text)
        text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    return unicodedata.normalize("NFC", " ".join(tidy(text).split()))


def _with_odds(listing: Listing) -> tuple[list[TableEntry], str]:
    """The entries with their weights, and words for where those come from."""
    entries = listing.entries
    if len(entries) > limits.DIFFERENT_FACES:
        problem = f"it has more than {limits.DIFFERENT_FACES:,} entries"
        raise Fault(0, f"{problem}; split it into smaller tables")
    if len({entry.text for entry in entries}) < 2:
        raise Fault(0, "a table needs two different entries or more; put each on a line of its own")
    if entries[0].numbers:
        entries, die = weighed(entries, listing.title)
        return entries, f" on {die}"
    has_weights = len({entry.weight for entry in entries}) > 1
    return entries, " by weight" if has_weights else ", equally likely"


def _die_of(entries: Sequence[TableEntry]) -> Dice:
    """Entries with the same words are one face, with their weights added."""
    weights: Counter[str] = Counter()
    for place, entry in enumerate(entries, 1):
        if not entry.text:
            raise Fault(entry.line, 'the entry is empty; write a dash or the word "nothing"')
        if _DITTO.fullmatch(entry.text):
            raise Fault(entry.line, "this is a ditto mark; write the entry out again")
        if hidden := hidden_character(entry.text):
            raise Fault(entry.line, f"there is a hidden or damaged character ({hidden}); retype it")
        face = entry.text
        if len(face) > limits.FACE_LENGTH:  # Its number finds the rest in the book.
            face = _cut(f"{entry.numbers or place}. {face}", limits.FACE_LENGTH)
        weights[face] += entry.weight
    if weights.total() > limits.SIDES:
        raise Fault(0, f"its weights add up to more than {limits.SIDES:,}; use smaller ones")
    return parse_stored("d" + face_lists.spelling(weights)).dice


def _label(title: Sequence[str], file: File) -> str:
    """The first line of the title that says more than its die, or else the file's name."""
    labels = [
        _without_its_die(line)
        for line in title
        if not all(map(PLAIN_HEADING.fullmatch, NAMED_DIE.sub("", line).split()))
    ]
    from_name = re.sub("[-_]", " ", PurePath(file.name).stem)
    label = labels[0] if labels else from_name[:1].upper() + from_name[1:]
    # In dice notation, square brackets would end a label.
    printable = "".join(filter(str.isprintable, label)).replace("[", "(").replace("]", ")")
    return _cut(" ".join(printable.split()), limits.LABEL_LENGTH) or "Table"


def _without_its_die(title: str) -> str:
    """As in 'd6 Weather' and 'Weather (d6)'. Dice in the middle are a part of the words."""
    die = NAMED_DIE.pattern
    return re.sub(rf"^{die}|[(\[] ?{die} ?[)\]]|{die}[:.]?$", "", title).strip(" :|-–—,.")


def _cut(text: str, longest: int) -> str:
    """After a whole word, unless that would lose more than half. Faces feed the seed and the ID."""
    if len(text) <= longest:
        return text
    whole_words = text[:longest].rpartition(" ")[0]
    return (whole_words if 2 * len(whole_words) > longest else text[: longest - 1]) + "…"
