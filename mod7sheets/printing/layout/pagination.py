"""Pagination: from sheets to pages, panels and bands, as plain values.

1. Sheets that follow each other under one heading (a person, as a rule) are printed together.
2. They are sorted into *sets*. Where dice share pages, a set is the person's first sheet of each
   die, and the next set their second sheets. Otherwise each sheet is a set. On strips, a set is
   the sheets that share a line.
3. Each set is cut into panels, numbered "page 1 of 3", and the panels are dealt onto pages.
4. Cards to cut out are then moved up to fill each page, whoever they belong to.

It needs no rolls, so it works as well on sheets that are only planned.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from ... import limits
from ...errors import InputError
from ...sheets.sheet import PlannedSheet, Sheet
from ...sheets.styles.style import Style
from .. import wording
from .imposition import Imposition, impose
from .marks import NoRoom, Owner
from .panel import BandSpecs, Layout, band_spec, owner_lines, shared_layout, solo_layout
from .refusals import check_promised_grid, room_explained
from .strips import WIDE_NUMBER, Line, cut_short, line_of, most_lines, sharing_a_line
from .tiers import TablesLayout, has_tiers, table_pages

S = TypeVar("S", bound=PlannedSheet)


class _Slice(NamedTuple):
    """Some rolls of the sheet at `sheet_index` in a set."""

    sheet_index: int
    start: int
    length: int


class _Cut(NamedTuple):
    """What one panel holds, apart from whose it is."""

    layout: Layout | TablesLayout
    slices: list[_Slice]


class Band(NamedTuple, Generic[S]):
    """A slice of one sheet. It goes in the band, or the table, of its layout that has its index."""

    sheet: S
    start: int
    length: int


class Panel(NamedTuple, Generic[S]):
    """A whole page, a pocket card or a page of a booklet: `number` of its set's `of`."""

    layout: Layout | TablesLayout
    owner: Owner
    bands: tuple[Band[S], ...]
    number: int
    of: int


class Page(NamedTuple, Generic[S]):
    """One side of the paper. Its panels take the places of its imposition in turn."""

    style: Style
    panels: tuple[Panel[S], ...] = ()
    headings: tuple[str, ...] = ()  # of the people whose sheets begin here
    place: tuple[int, int] = (1, 1)  # among that person's pages: n of m

    @property
    def imposition(self) -> Imposition:
        """The panels' own, since a strip may need the whole page."""
        style = self.panels[0].layout.style if self.panels else self.style
        return impose(style.template.card, style.paper)


def heading(sheet: PlannedSheet) -> str:
    """Return whose sheet this is or, if it has no name, what it is."""
    style = sheet.style
    if sheet.holder:
        return " · ".join(filter(None, [sheet.group, sheet.holder]))
    if not style.together:
        return wording.heading(style, band_spec(sheet))
    if style.game:
        return wording.game_words(style, style.game.title)
    return style.words["plain.title"]


def paginate(sheets: Sequence[S], duplex: bool = False) -> list[Page[S]]:
    """Return the pages for some sheets. Raises InputError if nothing fits.

    With `duplex`, a blank page is put in where needed, so that each heading starts on a front.
    """
    pages: list[Page[S]] = []
    for title, under_title in groupby(sheets, heading):
        own_pages: list[Page[S]] = []
        for style, alike in groupby(under_title, lambda sheet: sheet.style):
            with room_explained(style):
                own_pages += _pages(style, list(alike))
        own_pages[0] = own_pages[0]._replace(headings=(title,))
        for page in own_pages:
            if duplex and len(pages) % 2 and _needs_a_front(page, after=pages[-1]):
                pages.append(Page(pages[-1].panels[0].layout.style))
            # On two-sided paper, a card would be cut out with someone else's rolls on its back.
            if not duplex and page.style.template.card.is_cut_out:
                _add_cards(pages, page)
            else:
                pages.append(page)
        _check_pages(len(pages))
    return _with_places(pages)


def sharing_a_page(sheets: Sequence[Sheet], ids: Collection[str]) -> list[Sheet]:
    """Return the sheets with these IDs, and all others on a page, strip or card that shows one."""
    people = {sheet.person for sheet in sheets if sheet.id in ids}
    theirs = [sheet for sheet in sheets if sheet.person in people]
    found = set(ids)
    for page in paginate(theirs):
        # A booklet has one stamp, on its cover, for all its pages.
        stamped = [page.panels] if page.imposition.cover else [[panel] for panel in page.panels]
        for panels in stamped:
            if panels[0].bands[0].sheet.id in ids:
                found.update(band.sheet.id for panel in panels for band in panel.bands)
    return [sheet for sheet in theirs if sheet.id in found]


def _needs_a_front(page: Page[S], after: Page[S]) -> bool:
    """Return whether a page must be a front: another person begins there, or a booklet hides a
    back.
    """
    return bool(page.headings) or any(one.style.template.card.booklet for one in (page, after))


def _add_cards(pages: list[Page[S]], page: Page[S]) -> None:
    """Fill the last page with this one's cards, and put any that are left on a new page."""
    room = 0
    if pages and pages[-1].style == page.style:
        room = _panels_per_page(page.style) - len(pages[-1].panels)
    if room:
        last = pages[-1]
        pages[-1] = Page(
            last.style, last.panels + page.panels[:room], last.headings + page.headings
        )
        page = Page(page.style, page.panels[room:])
    if page.panels:
        pages.append(page)


def _pages(style: Style, sheets: Sequence[S]) -> list[Page[S]]:
    """Return the pages for sheets of one style.

    Each set begins a page, but cards to cut out follow on, and so do strips that are level.
    """
    runs: list[list[Panel[S]]] = []
    panel_count = 0
    for one_set in _strip_sets(sheets) if style.is_strips else _sets(sheets):
        panels = _panels(one_set)
        if runs and (style.template.card.is_cut_out or _are_level(runs[-1][0], panels[0])):
            runs[-1] += panels
        else:
            runs.append(panels)
        panel_count += len(panels)
        # This comes now, before a huge run fills the memory.
        _check_pages(panel_count // _panels_per_page(panels[0].layout.style))
    pages = []
    for run in runs:
        per_page = _panels_per_page(run[0].layout.style)
        for first in range(0, len(run), per_page):
            pages.append(Page(style, tuple(run[first : first + per_page])))
    return pages


def _are_level(*panels: Panel[S]) -> bool:
    """Return whether these are strips of one width, with their lines at the same heights."""
    measures = set()
    for layout in (panel.layout for panel in panels):
        if isinstance(layout, TablesLayout) or not layout.style.is_strips:
            return False
        measures.add((layout.style, layout.grid.top, layout.grid.pitch))
    return len(measures) == 1


def _panels_per_page(style: Style) -> int:
    return len(impose(style.template.card, style.paper).places)


def _with_places(pages: list[Page[S]]) -> list[Page[S]]:
    """Number each person's pages, so that `verify` can tell if one has been taken out.

    A blank page, or one with several people's cards, is not counted and stays 1 of 1.
    """
    owned = [
        index
        for index, page in enumerate(pages)
        if len({panel.owner.person for panel in page.panels}) == 1
    ]
    for _, group in groupby(owned, lambda index: pages[index].panels[0].owner.person):
        indexes = list(group)
        for number, index in enumerate(indexes, 1):
            pages[index] = pages[index]._replace(place=(number, len(indexes)))
    return pages


def _check_pages(count: int) -> None:
    if count > limits.PAGES:
        raise InputError(
            f"That is {count:,} pages or more, and one run makes at most {limits.PAGES:,}; "
            "ask for fewer, or split the job.",
            "count",
        )


def _sets(sheets: Sequence[S]) -> list[list[S]]:
    """Group the sheets that are printed together: a person's first of each die, then their second.

    A panel has one date and one instruction, so sheets of other days or kinds are kept apart.
    So are those that were added later, whose pages have been handed out as they were.
    """
    if not sheets[0].style.together:
        return [[sheet] for sheet in sheets]
    seen: Counter[object] = Counter()
    sets: dict[object, list[S]] = defaultdict(list)
    for sheet in sheets:
        date = sheet.date if isinstance(sheet, Sheet) else None
        made_together = date, sheet.batch, sheet.gm, sheet.kind.name
        same_dice = made_together, band_spec(sheet)
        seen[same_dice] += 1
        sets[made_together, seen[same_dice]].append(sheet)
    return list(sets.values())


def _strip_sets(sheets: Sequence[S]) -> list[list[S]]:
    """Return the sets, cut into the sheets that share a line. Strips of one kind come together."""
    by_kind: dict[object, list[list[S]]] = defaultdict(list)
    for whole_set in _sets(sheets):
        first = whole_set[0]
        lengths = tuple(sheet.length for sheet in whole_set)
        for indexes in sharing_a_line(first.style, line_of(whole_set), lengths):
            strip = [whole_set[index] for index in indexes]
            by_kind[first.batch, first.gm, strip[0].dice, strip[0].label].append(strip)
    return [one_set for sets in by_kind.values() for one_set in sets]


def _panels(sheets: Sequence[S]) -> list[Panel[S]]:
    """Cut one set of sheets into panels."""
    first = sheets[0]
    if not first.style.is_strips:
        sheets = sorted(sheets, key=lambda sheet: sheet.is_random_table)
    owner = Owner(first.person, min(sheet.printed_number for sheet in sheets))
    lengths = tuple(sheet.length for sheet in sheets)
    if first.style.is_strips:
        widest_owner = Owner(owner.person, WIDE_NUMBER)  # So that all their lines are level.
        cuts = _cut_into_strips(first.style, line_of(sheets), lengths, widest_owner)
    else:
        # Only the width of the sheet's number matters, so sheets 2 to 9 share one cached cut.
        widest_number = 1 if owner.number == 1 else 10 ** len(str(owner.number)) - 1
        widest_owner = Owner(owner.person, widest_number)
        cuts = _cut(first.style, tuple(map(band_spec, sheets)), lengths, widest_owner)
    panels = []
    for number, (layout, slices) in enumerate(cuts, 1):
        bands = tuple(Band(sheets[index], start, length) for index, start, length in slices)
        panels.append(Panel(layout, owner, bands, number, of=len(cuts)))
    return panels


@lru_cache(maxsize=64)
def _cut_into_strips(
    style: Style, line: Line, lengths: tuple[int, ...], owner: Owner
) -> list[_Cut]:
    """Cut a line's sheets into strips: one, unless a deck or smaller paper needs more."""
    fullest = most_lines(style, line, owner)
    total = lengths[0] // line.counts[0]
    if any(length % count for length, count in zip(lengths, line.counts, strict=True)):
        raise InputError("These sheets do not fill the lines of their strips; make new rolls.")
    _check_pages(total // (_panels_per_page(fullest.style) * fullest.rows))
    cuts = []
    for first in range(0, total, fullest.rows):
        rows = min(fullest.rows, total - first)
        slices = [_Slice(n, first * count, rows * count) for n, count in enumerate(line.counts)]
        cuts.append(_Cut(cut_short(fullest, rows), slices))
    return cuts


@lru_cache(maxsize=64)
def _cut(style: Style, specs: BandSpecs, lengths: tuple[int, ...], owner: Owner) -> list[_Cut]:
    """Cut a set into panels. Tables that do not fit beside its dice share pages of their own."""
    check_promised_grid(style, specs[0].kind.is_blind)
    cut = partial(_side_by_side, style, specs, lengths, owner)
    tables = tuple(pair for pair in zip(specs, lengths, strict=True) if has_tiers(style, pair[0]))
    if not tables:
        return cut(range(len(specs)))
    apart = cut(range(len(specs) - len(tables)))
    for on_page, layout in table_pages(style, tables, owner):
        indexes = [specs.index(spec) for spec in on_page]
        slices = [_Slice(index, 0, lengths[index]) for index in indexes]
        apart += [_Cut(layout, slices)] if layout else cut(indexes)
    if len(tables) == len(specs):
        return apart
    return min(apart, cut(range(len(specs))), key=len)


def _side_by_side(
    style: Style, specs: BandSpecs, lengths: Sequence[int], owner: Owner, indexes: Sequence[int]
) -> list[_Cut]:
    """Cut the sheets with these indexes into panels.

    No column is left part empty, unless that saves one.
    """
    slices = [_Slice(index, 0, lengths[index]) for index in indexes]
    tidy = _cut_in_turn(style, specs, slices, owner, allows_gaps=False)
    packed = _cut_in_turn(style, specs, slices, owner, allows_gaps=True)
    return min(tidy, packed, key=len)


def _cut_in_turn(
    style: Style, specs: BandSpecs, sheets: Sequence[_Slice], owner: Owner, allows_gaps: bool
) -> list[_Cut]:
    """Cut sheets into panels.

    Each joins the last panel if all of it fits, and else begins a new one.
    """
    cuts: list[_Cut] = []
    for index, _, length in sheets:
        spec = specs[index]
        if cuts:
            slices = [*cuts[-1].slices, _Slice(index, 0, length)]
            shared = _shared_layout(style, specs, slices, owner)
            if shared and (allows_gaps or shared.capacity == sum(one.length for one in slices)):
                cuts[-1] = _Cut(shared, slices)
                continue
        layout = solo_layout(style, spec, owner_lines(style, (spec,), owner))
        _check_pages((len(cuts) + length // layout.capacity) // _panels_per_page(style))
        for start in range(0, length, layout.capacity):
            rolls = min(layout.capacity, length - start)
            cuts.append(_Cut(layout, [_Slice(index, start, rolls)]))
    return cuts


def _shared_layout(
    style: Style, specs: BandSpecs, slices: list[_Slice], owner: Owner
) -> Layout | None:
    """Return the layout of one panel with all these slices, or None if they do not fit on one."""
    sharing = tuple(specs[piece.sheet_index] for piece in slices)
    lengths = tuple(piece.length for piece in slices)
    try:
        return shared_layout(style, sharing, lengths, owner_lines(style, sharing, owner))
    except NoRoom:
        return None
