"""Pagination: from sheets to pages, panels and bands, as plain values."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..sheets.sheet import Sheet
from . import wording
from .layout import Layout, layout_for
from .marks import Point


class Band(NamedTuple):
    """A slice of one sheet."""

    sheet: Sheet
    start: int
    length: int


class Panel(NamedTuple):
    """A header, bands and a footer: a whole page, or one card."""

    origin: Point
    layout: Layout
    bands: tuple[Band, ...]
    number: int
    of: int


class Page(NamedTuple):
    paper: str
    panels: tuple[Panel, ...] = ()
    bookmark: str = ""


def paginate(sheets: Sequence[Sheet], duplex: bool) -> Iterator[Page]:
    """There is a bookmark wherever the heading changes. With `duplex`, each starts a fresh leaf."""
    headings, pages = [wording.heading(sheet) for sheet in sheets], 0
    several = len(set(headings)) > 1
    for index, sheet in enumerate(sheets):
        is_new = index == 0 or headings[index] != headings[index - 1]
        if is_new and duplex and pages % 2:
            pages += 1
            yield Page(sheet.style.paper)
        bookmark = headings[index] if is_new and (several or sheet.holder) else ""
        layout = layout_for(sheet)
        size, origins = layout.grid.capacity, layout.origins
        bands = [Band(sheet, n, min(size, sheet.length - n)) for n in range(0, sheet.length, size)]
        panels = [
            Panel(origins[n % len(origins)], layout, (band,), n + 1, len(bands))
            for n, band in enumerate(bands)
        ]
        for first in range(0, len(panels), len(origins)):
            pages += 1
            on_page = tuple(panels[first : first + len(origins)])
            yield Page(sheet.style.paper, on_page, "" if first else bookmark)
