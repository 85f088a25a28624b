"""The first step: a file as sections of lines, each marked for what it is.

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
from .numbering import DASH, is_heading_row

# JSON, HTML, our own d{…} and game files, and a tool's {a|b}.
_OTHER_FORMAT = re.compile(
    r"""\A\s*(\{(?![{@])|\[\s*["{]|<(\?xml|!doctype|html)|(d|deck)\{)"""
    r"|^players *=|<t[dr][ >]|\x00",
    re.MULTILINE | re.IGNORECASE,
)
_UNSEEN = re.compile(
    r"""\A---\n[\w -]+:(?s:.*?)\n---$      # front matter
    | <!--(?s:(?!<!--).)*?--> | %%(?s:.*?)%%  # comments
    | (?<!\S)\^[a-zA-Z][\w-]*$ | ^\^\w+$      # a block's id
    | ^[ >]{0,20}(```|~~~)[\w -]*$            # a fence
    """,
    re.MULTILINE | re.VERBOSE,
)
_QUOTE = re.compile(r"^ ?(?:>(?![=0-9]) ?)+(?:\[!\w+\][-+]?)?")  # with a callout's kind
_BULLET = re.compile(rf"^(\s*+)(?:(?:{DASH}|[*+])\s++|[•◦▪‣·●○■\uf0b7]\s*+)")
_RULE = re.compile(r"[-=_*~+|:\s]{3,}|</?\w+>|[{}]+")  # or another line that has no words
_HEADER_LINES = 5  # how far down a pasted CSV's headings are looked for
_parser = MarkdownIt("zero").enable(["heading", "lheading", "hr", "list"])
_parser.disable("inline")


@dataclass
class Line:
    """`text` has lost its indent and its bullet, but not its inline markup."""

    number: int
    text: str
    after_gap: bool = False
    source: str = ""
    has_bullet: bool = False
    is_nested: bool = False  # in the item above
    cells: Sequence[str] = ()  # if it is a grid's row
    is_underlined: bool = False  # as a grid's headings are

    @property
    def indent(self) -> int:
        return len(self.source.removesuffix(self.source.lstrip()).expandtabs(4))


@dataclass
class Section:
    """What stands under one heading. That is the last of the `headings`; the others enclose it."""

    headings: Sequence[Line] = ()
    lines: list[Line] = field(default_factory=list)


def sections_of(file: File) -> list[Section]:
    check_has_rows(file)
    if file.content.startswith(WORKBOOK_SIGNATURES):
        return list(_workbook_sections(file))
    check_size(file.name, len(file.content) // 2, limits.TABLE_BYTES)  # It may be in UTF-16.
    text = re.sub(r"\r\n?|[\f\u2028\u2029]", "\n", read_text(file)[0]).rstrip()
    _check_limits(file, text)
    if _OTHER_FORMAT.search(text):
        raise InputError(
            f"{file.name} is in another program's format; give the tables as text or Markdown, or "
            "paste them on the web page."
        )
    text = _UNSEEN.sub(lambda match: "\n" * match[0].count("\n"), text)
    lines = without_tools(text).split("\n")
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
    """Commas and semicolons are text, except in a .csv file or under a heading such as weight."""
    filled = [line for line in lines if line.strip()]
    for delimiter in ";,":
        top = text_rows.split(file.name, filled, delimiter, max_rows=_HEADER_LINES).rows
        short = [row for row in top if len(row.line) < limits.FACE_LENGTH and "|" not in row.line]
        if any(len(row.filled_cells()) > 1 and is_heading_row(row.cells) for row in short):
            return delimiter
    if not file.name.lower().endswith(".csv"):
        return ""
    common = (one for one in "\t;" if 2 * sum(one in line for line in filled) > len(filled))
    return next(common, ",")


def _workbook_sections(file: File) -> Iterator[Section]:
    """Where there are several tabs, each one's name is a heading."""
    from ..rows.workbook import read_workbook  # It is slow to load, and text does not need it.

    tabs = read_workbook(file)
    _check_limits(file, "\n".join("\t".join(row.cells) for tab in tabs for row in tab.rows))
    for tab in tabs:
        name = [Line(0, tab.name)] if len(tabs) > 1 else []
        for section in _row_sections(tab.rows):
            yield Section([*name, *section.headings], section.lines)


def _row_sections(rows: Sequence[Row]) -> list[Section]:
    """Rows of one cell are lines of text, and so are those whose first cell is a bullet."""
    lines = [_BULLET.sub("- ", " ".join(row.filled_cells())) for row in rows]
    if any(
        len(row.filled_cells()) > 1 + line.startswith("- ")
        for row, line in zip(rows, lines, strict=True)
    ):
        grid = [
            Line(row.number, line, cells=row.cells) for row, line in zip(rows, lines, strict=True)
        ]
        return [Section(lines=grid)]
    by_number = {row.number: line for row, line in zip(rows, lines, strict=True)}
    return _text_sections([by_number.get(n + 1, "") for n in range(max(by_number, default=0))])


def _text_sections(source: Sequence[str]) -> list[Section]:
    source = [_BULLET.sub(r"\1- ", _QUOTE.sub("", text).rstrip()) for text in source]
    rows = _grid_rows(source)
    lines = []
    for index, text in enumerate(source):
        line = Line(index + 1, tidy(text), not (index and source[index - 1]), text)
        line.cells = rows.get(index, ())
        line.has_bullet = line.text.startswith("- ") and not line.cells
        line.text = tidy(" ".join(line.cells)) if line.cells else line.text[2 * line.has_bullet :]
        lines.append(line)
    levels = _mark_blocks(lines, ["" if n in rows else text for n, text in enumerate(source)])

    sections = [Section()]
    for line, text in zip(lines, source, strict=True):
        own = sections[-1].lines
        if line.number in levels:
            outer = [h for h in sections[-1].headings if levels[h.number] < levels[line.number]]
            sections.append(Section([*outer, line]))
        elif _RULE.fullmatch(text.strip()):
            if own and line.cells and re.search("[-=]", text):
                own[-1].is_underlined = True
        elif line.text:
            own.append(line)
    return sections


def _mark_blocks(lines: Sequence[Line], source: Sequence[str]) -> dict[int, int]:
    """Mark what is nested in an item. Gives the level of each heading, by its line's number."""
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
    """The cells of each line that is a grid's row, by its index.

    A row has a | or a tab between its cells, and so has the line beside it. A line that cuts into
    a grid is a row of one cell, so that no entry is lost.
    """
    split = [_cells(text) for text in source]
    rows = {}
    for index, (text, cells) in enumerate(zip(source, split, strict=True)):
        is_below = index - 1 in rows
        is_above = any(split[index + 1 : index + 2])
        if cells and (is_below or is_above or "|" not in text[1:] or text.lstrip()[0] == "|"):
            rows[index] = cells
        elif is_below and text and not text.startswith("#"):
            is_after_tabs = "|" not in source[index - 1]
            if is_above or is_after_tabs or text[0].isdigit():
                rows[index] = [tidy(text)]
    return rows


def _cells(text: str) -> list[str]:
    if re.match(r"\s*+(- |#+ (?!\|))", text):
        return []
    if "\t" in text.strip() and not text.startswith("|"):
        return list(map(tidy, text.split("\t")))
    cells = re.split(r"(?<!\\)\|", text.strip())
    if len(cells) == 1 or re.match(r"[0-9]+[.)] +\S", cells[0]):
        return []
    return list(map(tidy, cells if cells[0] else cells[1:]))
