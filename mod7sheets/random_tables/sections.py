"""Cuts a file into sections of lines, and marks each line's bullet, nesting and cells.

markdown-it finds the headings, and what belongs to each item of a list. The text always comes from
the source lines, since Markdown would join `3-6 Nothing` to the item above it, and would drop a
row's extra cells.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from .. import limits
from ..errors import InputError
from ..inputs import File, check_size, read_text
from ..rows import text as text_rows
from ..rows.row import WORKBOOK_SIGNATURES, Row, check_has_rows, tidy
from .markup import INLINE_SIGNS, without_tools
from .numbering import DASH
from .vocabulary import is_heading_row

# Text that is no notes: JSON, HTML, Sphinx, our own d{…} and game files, and a tool's {a|b}.
_OTHER_FORMAT = re.compile(
    r"""\A\s*(\{(?![{@])|\[\s*["{]|<(\?xml|!doctype|html)|(d|deck)\{)"""
    r"|^players *=|^\.\. [\w-]+::|<t[dr][ >]|\x00",
    re.MULTILINE | re.IGNORECASE,
)
_UNSEEN = re.compile(  # what a Markdown editor does not show as text
    r"""\A---\n (?:\#.*\n|\n){0,9} [\w -]+: (?s:.*?) \n---$   # front matter
    | <!--(?s:(?!<!--).)*?--> | %%(?s:.*?)%%               # comments
    | (?<!\S)\^(?:[a-zA-Z]|\w{4})[\w-]*$ | ^\^\w+$          # Obsidian's ID of a block: ^37066d
    | ^\#[a-z][\w/-]*+ (?:[ ]+\#[\w/-]++)*+ [ ]*$           # a line of tags: #ttrpg #tables
    | ^[ >]{0,20}(```|~~~)[\w -]*$                         # the fence round a block of code
    """,
    re.MULTILINE | re.VERBOSE,
)
_QUOTE = re.compile(r"^ ?(?:>(?![=0-9]) ?)+(?:\[!\w+\][-+]?)?")  # with a callout's kind
_BULLET = re.compile(rf"^(\s*+)(?:(?:{DASH}|[*+])\s++|[•◦▪‣·●○■\uf0b7]\s*+)")
_RULE = re.compile(r"[-=_*~+|:\s]{3,}|</?\w+>|[{}]+")  # or another line that has no words
_BREAK = "***"  # The web page puts this between two pastes, so that they stay two tables.
_HEADER_LINES = 5  # how far down a pasted CSV's headings are looked for
_parser = MarkdownIt("zero").enable(["heading", "lheading", "hr", "list"])
_parser.disable("inline")


@dataclass
class Line:
    """A line that has something on it.

    Attributes:
        number: Its number in the file, from 1.
        text: Its words, without the indent and the bullet, but with inline markup such as **.
        after_gap: Whether an empty line comes before it.
        source: The line with its indent and its spacing. A spreadsheet's row has none.
        is_nested: Whether it is set in under an item of a list, and so belongs to that.
        cells: Its cells, if it is a row of a grid.
        is_underlined: Whether a row such as |---|---| follows it, as under a grid's headings.
    """

    number: int
    text: str
    after_gap: bool = False
    source: str = ""
    has_bullet: bool = False
    is_nested: bool = False
    cells: Sequence[str] = ()
    is_underlined: bool = False

    @property
    def indent(self) -> int:
        return len(self.source.removesuffix(self.source.lstrip()).expandtabs(4))


@dataclass
class Section:
    """The lines under one heading. That is the last of the `headings`; the others enclose it."""

    headings: Sequence[Line] = ()
    lines: list[Line] = field(default_factory=list)


def sections_of(file: File) -> list[Section]:
    """Read a file of text, Markdown or CSV, or a workbook, as sections."""
    check_has_rows(file)
    if file.content.startswith(WORKBOOK_SIGNATURES):
        return list(_workbook_sections(file))
    check_size(file.name, len(file.content) // 2, limits.TABLE_BYTES)  # It may be in UTF-16.
    text = re.sub(r"\r\n?|[\f\u2028\u2029]", "\n", read_text(file).text).rstrip()
    _check_limits(file, text)
    if _OTHER_FORMAT.search(text):
        raise InputError(
            f"{file.name} is in another program's format; give the tables as text or Markdown, or "
            "paste them on the web page."
        )
    text = _UNSEEN.sub(lambda match: "\n" * match[0].count("\n"), text)
    lines = without_tools(text).replace("\xa0", " ").split("\n")
    if not (delimiter := _delimiter(file, lines)):
        return _text_sections(lines)
    sheet = text_rows.split(file.name, text_rows.text_lines(file.name, "\n".join(lines)), delimiter)
    for row in sheet.rows:
        if "\n" in row.line.strip() and text_rows.is_misquoted(row, delimiter):
            raise text_rows.misquoted_error(file.name, row.number)
    if sheet.fault:
        raise sheet.fault
    return _row_sections(sheet.rows)


def _check_limits(file: File, text: str) -> None:
    check_size(file.name, len(text.encode()), limits.TABLE_BYTES)
    is_csv = file.name.lower().endswith(".csv")
    cells = max(map(text.count, "|\t,;" if is_csv else "|\t"))
    for count, most, what in [
        (text.count("\n") + 1, limits.TABLE_LINES, "lines"),
        (cells, limits.TABLE_CELLS, "cells"),
        (len(INLINE_SIGNS.findall(text)), limits.TABLE_MARKUP, "signs of markup, such as * and ["),
    ]:
        if count > most:
            raise InputError(
                f"{file.name} has more than {most:,} {what}; copy the tables that you need to a "
                "new file."
            )


def _delimiter(file: File, lines: Sequence[str]) -> str:
    """Return the character that parts the cells if the file is CSV, or else "".

    Commas and semicolons are text, except in a .csv file or under a heading such as weight.
    """
    filled = [line for line in lines if line.strip()]
    for delimiter in ";,":
        top = text_rows.split(file.name, filled, delimiter, max_rows=_HEADER_LINES).rows
        short = [row for row in top if len(row.line) < limits.FACE_LENGTH and "|" not in row.line]
        if any(len(row.filled_cells()) > 1 and is_heading_row(row.cells) for row in short):
            return delimiter
    if not file.name.lower().endswith(".csv"):
        return ""
    for delimiter in "\t;":
        if 2 * sum(delimiter in line for line in filled) > len(filled):
            return delimiter
    return ","


def _workbook_sections(file: File) -> Iterator[Section]:
    """Yield the sections of each tab. Where there are several, each one's name is a heading."""
    from ..rows.workbook import read_workbook  # It is slow to load, and text does not need it.

    tabs = read_workbook(file)
    _check_limits(file, "\n".join("\t".join(row.cells) for tab in tabs for row in tab.rows))
    for tab in tabs:
        name = [Line(0, tab.name)] if len(tabs) > 1 else []
        for section in _row_sections(tab.rows):
            yield Section([*name, *section.headings], section.lines)


def _row_sections(rows: Sequence[Row]) -> list[Section]:
    """Return a spreadsheet's rows as one grid, or as lines of text if each has only one cell."""
    texts = {row.number: _BULLET.sub("- ", " ".join(row.filled_cells())) for row in rows}

    def has_columns(row: Row) -> bool:
        has_bullet_in_first_cell = texts[row.number].startswith("- ")
        return len(row.filled_cells()) > (2 if has_bullet_in_first_cell else 1)

    if any(map(has_columns, rows)):
        grid = [Line(row.number, texts[row.number], cells=row.cells) for row in rows]
        return [Section(lines=grid)]
    last_row = max(texts, default=0)
    return _text_sections([texts.get(number, "") for number in range(1, last_row + 1)])


def _text_sections(source: Sequence[str]) -> list[Section]:
    """Return lines of text or Markdown as sections. The first has what comes before any heading."""
    source = [_BULLET.sub(r"\1- ", _QUOTE.sub("", text).rstrip()) for text in source]
    cells_of_rows = _grid_rows(source)
    lines = []
    for index, text in enumerate(source):
        after_gap = index == 0 or not source[index - 1]
        line = Line(index + 1, tidy(text), after_gap, text, cells=cells_of_rows.get(index, ()))
        if line.cells:
            line.text = tidy(" ".join(line.cells))
        elif line.text.startswith("- "):
            line.has_bullet = True
            line.text = line.text.removeprefix("- ")
        lines.append(line)
    without_grids = ["" if index in cells_of_rows else text for index, text in enumerate(source)]
    levels = _read_markdown(lines, without_grids)

    sections = [Section()]
    for line, text in zip(lines, source, strict=True):
        section = sections[-1]
        if line.number in levels:
            outer = [one for one in section.headings if levels[one.number] < levels[line.number]]
            sections.append(Section([*outer, line]))
        elif text == _BREAK:
            sections.append(Section(section.headings))
        elif _RULE.fullmatch(text.strip()):
            if section.lines and line.cells and re.search("[-=]", text):
                section.lines[-1].is_underlined = True
        elif line.text:
            section.lines.append(line)
    return sections


def _read_markdown(lines: Sequence[Line], source: Sequence[str]) -> dict[int, int]:
    """Return the level of each heading, by its line's number, and correct the lines.

    A heading loses its #, a line inside an item is marked as nested, and a list whose items all
    begin with `1.` is numbered 1, 2, 3, as Markdown shows it.
    """
    levels = {}
    items: list[Line] = []
    tokens = _parser.parse("\n".join(source))
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        line = lines[start]
        if token.type == "heading_open" and token.level == 0:
            # Markdown takes all the lines above --- for a heading, even if they are entries.
            if "#" in token.markup or (end - start == 2 and not line.text[:1].isdigit()):
                line.text = tidy(tokens[index + 1].content)
                levels[line.number] = int(token.tag[1])
        elif token.type == "list_item_open" and token.level == 1:
            items.append(line)
            for inside in lines[start + 1 : end]:
                inside.is_nested = inside.indent >= line.indent + 2
        elif token.type.endswith("list_close") and token.level == 0:
            if all(item.text.startswith(("1. ", "1) ")) for item in items):
                for number, item in enumerate(items, 1):
                    item.text = f"{number}{item.text[1:]}"
            items = []
    return levels


def _grid_rows(source: Sequence[str]) -> dict[int, list[str]]:
    """Return the cells of each line that is a grid's row, by its index.

    A row has a | or a tab between its cells, and so has the line beside it. A line that cuts into
    a grid is a row of one cell, so that no entry is lost.
    """
    all_cells = [_cells(text) for text in source]
    rows = {}
    for index, (text, cells) in enumerate(zip(source, all_cells, strict=True)):
        follows_a_row = index - 1 in rows
        precedes_a_row = any(all_cells[index + 1 : index + 2])
        if cells:
            is_surely_a_row = "|" not in text[1:] or text.lstrip().startswith("|")
            if is_surely_a_row or follows_a_row or precedes_a_row:
                rows[index] = cells
        elif follows_a_row and text and not text.startswith("#"):
            follows_tabs = "|" not in source[index - 1]
            if precedes_a_row or follows_tabs or text[0].isdigit():
                rows[index] = [tidy(text)]
    return rows


def _cells(text: str) -> list[str]:
    """Return a line cut at its tabs or bars, or nothing if it has none, or is a list's item."""
    is_item_or_heading = re.match(r"\s*+(- |#+ (?!\|))", text)
    if is_item_or_heading:
        return []
    if "\t" in text.strip() and not text.startswith("|"):
        return [tidy(cell) for cell in text.split("\t")]
    cells = re.split(r"(?<!\\)\|", text.strip())
    is_numbered_item = re.match(r"[0-9]+[.)] +\S", cells[0])
    if len(cells) == 1 or is_numbered_item:
        return []
    return [tidy(cell) for cell in (cells if cells[0] else cells[1:])]
