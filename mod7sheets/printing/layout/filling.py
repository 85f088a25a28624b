"""How long sheets are when they share pages: just long enough to fill them together.

Someone who orders a game gives no lengths, so they are chosen here, before any die is rolled:

1. Cut the person's dice, in their order, into as few runs as will each fit on a panel.
2. Round that number of panels up to whole pages, and cut again, so that all are used evenly.
3. On a panel with several dice, give out the columns one by one, in proportion to the shares.
   A die that is alone on its panel fills it, and may get the panels that are left over.

For example, a d20 with a share of 3 and a d6 with a share of 1, on a page with room for 20 columns
of 40 rows, get 15 and 5 columns: 600 and 200 rolls.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil, inf

from ...sheets.order import Order, check_run
from ...sheets.styles.style import Style
from .grid import GridPlanner
from .imposition import impose
from .marks import NoRoom, Owner
from .panel import (
    COMFORTABLE_SIZE,
    BandSpecs,
    band_spec,
    grid_planner,
    owner_lines,
    row_choices,
    solo_layout,
)
from .refusals import check_promised_grid, room_explained
from .strips import WIDE_NUMBER, line_of, most_lines, sharing_a_line
from .tiers import has_tiers, results_to_fill

NARROWEST_COLUMN = 0.97  # of a column on a page with one die
# Dice go on to another panel rather than keep less than this share of the rows that one die has.
FEWEST_ROWS = 0.6
# They also do so rather than leave the most used die so few columns, and under half of its share.
# One column of a table's sentences is enough, though.
FEWEST_CORE_COLUMNS = 4
FEWEST_ROLLS = 0.9  # of those with the shortest runs
SHARE_STEP = 1.1  # from one size of run that is tried to the next
BLIND_CORE_LEAD = 3  # times the lines of the least used die, at most, since each 40 take a page

Shares = tuple[float, ...]
_PanelsByRun = list[tuple[slice, int]]  # each run of dice, with the panels that it gets


def with_lengths(orders: Sequence[Order]) -> list[Order]:
    """Return the orders, with `rolls` set on those that leave their length open."""
    check_run(orders)
    if not any(order.has_open_length for order in orders):
        return list(orders)

    result = list(orders)
    sharing: dict[object, list[int]] = defaultdict(list)
    for index, order in enumerate(orders):
        if order.has_open_length and order.style.together:
            sharing[order.person, order.style, order.blind, order.gm].append(index)
        elif order.has_open_length:
            with room_explained(order.style):
                result[index] = replace(order, rolls=_solo_length(order))
    for indexes in sharing.values():
        own = [orders[index] for index in indexes]
        with room_explained(own[0].style):
            filled = _on_strips(own) if own[0].style.is_strips else _on_shared_pages(own)
        for index, order in zip(indexes, filled, strict=True):
            result[index] = order
    check_run(result)
    return result


def _solo_length(order: Order) -> int:
    """Return how many rolls fill the template's pages. A deck has one or more whole shuffles."""
    style = order.style
    spec = band_spec(order)
    owner = Owner(order.person, number=2)
    check_promised_grid(style, order.blind)
    if has_tiers(style, spec):
        return results_to_fill(style, (spec,), owner)[0]
    layout = solo_layout(style, spec, owner_lines(style, (spec,), owner))
    length = layout.capacity * style.template.grid(spec.kind).pages
    cards = order.dice.deck_size
    return max(cards, length - length % cards) if cards else length


def _on_shared_pages(orders: Sequence[Order]) -> list[Order]:
    """Return one person's orders with the lengths that fill their pages together."""
    first = orders[0]
    shares = {band_spec(order): _share(order) for order in orders}
    specs = tuple(sorted(shares, key=lambda spec: spec.is_random_table))  # Tables come last.
    # The room is that of a second sheet, whose header also says which sheet it is.
    owner = Owner(first.person, number=2)
    check_promised_grid(first.style, first.blind)

    whole = _Filling(first.style, specs, tuple(shares[spec] for spec in specs), owner)
    lengths = whole.lengths_in_parts(first.gm)
    if first.blind:
        lengths = _following_shares(lengths, [shares[spec] for spec in specs])
    return [replace(order, rolls=lengths[specs.index(band_spec(order))]) for order in orders]


def _following_shares(lengths: Sequence[int], shares: Sequence[float]) -> list[int]:
    """Adjust the lengths of blind sheets to a game's shares.

    Blind lines are so wide that filling the pages gives most to the dice with the fewest cells.

    So the most used die gets more pages, and the others lose the columns beyond their share. In
    D&D, the d20 goes from 40 lines to 120, and the d100 from 80 to 40.
    """
    if len(set(shares)) == 1:
        return list(lengths)
    core = shares.index(max(shares))
    shortest = min(lengths)
    wanted = shortest * min(BLIND_CORE_LEAD, shares[core] / min(shares))
    core_length = lengths[core] * max(1, round(wanted / lengths[core]))
    found = []
    for length, share in zip(lengths, shares, strict=True):
        due = shortest * max(1, round(core_length * share / shares[core] / shortest))
        found.append(min(length, due))
    found[core] = core_length
    return found


def _share(order: Order) -> float:
    game = order.style.game
    return game.entry(order.dice, order.label, order.gm).share if game else 1


def _on_strips(orders: Sequence[Order]) -> list[Order]:
    """Return one person's orders with the lengths and counts that fill whole pages of strips.

    Each strip has sheets of its own. Only a deck runs on, so that no shuffle is cut short.
    """
    style = orders[0].style
    owner = Owner(orders[0].person, WIDE_NUMBER)
    everything = line_of(orders)
    layouts = {}
    for indexes in sharing_a_line(style, everything):
        line = everything.part(indexes)
        layouts.update(dict.fromkeys(line.specs, most_lines(style, line, owner)))
    filled = []
    for order in orders:
        layout = layouts[band_spec(order)]
        strips = layout.style.template.card.strips
        if order.dice.deck_size:
            page = strips * layout.rows
            filled.append(replace(order, rolls=page * ceil(order.dice.deck_size / page)))
        else:
            filled.append(replace(order, rolls=layout.rows, count=strips * order.count))
    return filled


class _Filling:
    """One person's dice, to be shared among panels.

    A *run* is a slice of them that has one panel.
    """

    def __init__(self, style: Style, specs: BandSpecs, shares: Shares, owner: Owner) -> None:
        self._style = style
        self._specs = specs
        self._shares = shares
        self._owner = owner

    def lengths_in_parts(self, gm: bool) -> list[int]:
        """Return the length of each sheet.

        Tables or extra dice that cannot join the pages of the others get their own pages after
        those.
        """
        tables = [spec for spec in self._specs if spec.is_random_table]
        game = self._style.game
        count = len(self._specs) - len(tables)
        if game and not tables:
            count = min(count, len(game.dice(gm)))
        first, rest = self._part(slice(count)), self._part(slice(count, None))
        if count == len(self._specs) or (count and first.panels_to_fill() == self.panels_to_fill()):
            return self.lengths()
        lengths = first.lengths_in_parts(gm) if count else []
        if tables and has_tiers(self._style, tables[0]):
            return lengths + results_to_fill(self._style, tuple(tables), self._owner)
        return lengths + rest.lengths()

    def _part(self, run: slice) -> "_Filling":
        return _Filling(self._style, self._specs[run], self._shares[run], self._owner)

    def lengths(self) -> list[int]:
        """Return the number of rolls for each of the dice.

        Of the ways to cut them, the best fills all the panels in proportion to the shares, as long
        as that costs few rolls.
        """
        panels = self.panels_to_fill()
        ways = self._ways_to_cut(panels)
        enough = FEWEST_ROLLS * sum(self._lengths_for(ways[0]))

        def misfit(way: _PanelsByRun) -> tuple[int, float]:
            due = [panels * sum(self._shares[run]) / sum(self._shares) for run, _ in way]
            errors = (count - share for (_, count), share in zip(way, due, strict=True))
            return panels - sum(count for _, count in way), sum(error**2 for error in errors)

        full_enough = (way for way in ways if sum(self._lengths_for(way)) >= enough)
        return self._lengths_for(min(full_enough, key=misfit))

    def _lengths_for(self, way: _PanelsByRun) -> list[int]:
        lengths: list[int] = []
        for run, panels in way:
            if run.stop - run.start == 1:
                lengths.append(panels * self._capacity(run.start))
            else:
                lengths += self._shared_lengths(run)
        return lengths

    def panels_to_fill(self) -> int:
        """Return the fewest panels that hold all the dice, rounded up to whole pages."""
        template = self._style.template
        needed = self._panels_needed(self._cut(largest_share=inf))
        if template.card.width or template.card.booklet:
            needed = max(needed, template.grid(self._specs[0].kind).pages)
        per_page = len(impose(template.card, self._style.paper).places)
        return per_page * ceil(needed / per_page)

    def _panels_needed(self, runs: list[slice]) -> int:
        """Return the panels for these runs: one each, but a lone deck gets enough for a shuffle."""
        needed = 0
        for run in runs:
            cards = self._specs[run.start].dice.deck_size if run.stop - run.start == 1 else 0
            needed += ceil(cards / self._capacity(run.start)) if cards else 1
        return needed

    def _capacity(self, die: int) -> int:
        """Return how many rolls a panel holds that has only the die with this index."""
        lines = owner_lines(self._style, self._specs[die : die + 1], self._owner)
        return solo_layout(self._style, self._specs[die], lines).capacity

    def _ways_to_cut(self, panels: int) -> list[_PanelsByRun]:
        """Return the ways to share the dice among so many panels, from the shortest runs up."""
        total = sum(self._shares)
        ways = []
        largest_share = total / panels
        while largest_share < SHARE_STEP**2 * total:
            runs = self._evened_out(self._cut(largest_share))
            spare = panels - self._panels_needed(runs)
            if spare >= 0:
                lone_dice = self._panels_for_lone_dice(runs, spare)
                ways.append([(run, lone_dice.get(run.start, 1)) for run in runs])
            largest_share *= SHARE_STEP
        return ways

    def _cut(self, largest_share: float) -> list[slice]:
        """Cut the dice into runs. From the left, each grows while it fits a panel and the share."""
        runs = [slice(0, 1)]
        for index in range(1, len(self._specs)):
            longer = slice(runs[-1].start, index + 1)
            if sum(self._shares[longer]) <= largest_share and self._shared_lengths(longer):
                runs[-1] = longer
            else:
                runs.append(slice(index, index + 1))
        return runs

    def _evened_out(self, runs: list[slice]) -> list[slice]:
        """Return the runs with dice passed on to the right, since cutting leaves the last ones
        short.
        """
        runs = list(runs)
        for index in reversed(range(1, len(runs))):
            while True:
                left = runs[index - 1]
                longer_right = slice(runs[index].start - 1, runs[index].stop)
                is_more_even = sum(self._shares[longer_right]) < sum(self._shares[left])
                if not (is_more_even and self._shared_lengths(longer_right)):
                    break
                runs[index - 1] = slice(left.start, left.stop - 1)
                runs[index] = longer_right
        return runs

    def _panels_for_lone_dice(self, runs: list[slice], spare: int) -> dict[int, int]:
        """Return how many panels each die gets that is a run by itself, by its index."""
        panels = {
            run.start: self._panels_needed([run]) for run in runs if run.stop - run.start == 1
        }
        if panels:
            for _ in range(spare):
                neediest = max(panels, key=lambda die: self._shares[die] / (panels[die] + 0.5))
                panels[neediest] += 1
        return panels

    def _shared_lengths(self, run: slice) -> tuple[int, ...]:
        """Return the lengths with which a run fills one panel, or nothing if it does not fit on
        one.
        """
        try:
            lines = owner_lines(self._style, self._specs[run], self._owner)
            return _fill_panel(self._style, self._specs[run], self._shares[run], lines)
        except NoRoom:
            return ()


@lru_cache(maxsize=1024)
def _fill_panel(style: Style, specs: BandSpecs, shares: Shares, lines: int) -> tuple[int, ...]:
    """Return the lengths that fill one panel, or nothing if the most used die would get
    too little.
    """
    planner = grid_planner(style, specs, lines)
    core = shares.index(max(shares))
    fewest_rows = FEWEST_ROWS * _most_rows(grid_planner(style, specs[:1], lines))
    for rows in row_choices(planner.settings, planner.settings.rows):
        fewest = [ceil(spec.dice.deck_size / rows) or 1 for spec in specs]  # a whole shuffle
        if rows < fewest_rows or not _is_comfortable(planner, fewest, rows=1):
            break
        columns = _shared_columns(planner, fewest, shares)
        columns_due = sum(columns) * shares[core] / sum(shares)
        is_short = columns[core] < min(FEWEST_CORE_COLUMNS, columns_due / 2)
        if is_short and not specs[core].dice.has_long_faces:
            break
        if _is_comfortable(planner, columns, rows):
            return tuple(count * rows for count in columns)
    return ()


def _shared_columns(planner: GridPlanner, fewest: Sequence[int], shares: Shares) -> list[int]:
    """Return each die's columns: the `fewest`, and then more for as long as any fits.

    The next column goes to whichever die is furthest below its share. This is the Sainte-Laguë
    method, by which seats are shared among parties.
    """
    columns = list(fewest)
    growing = list(range(len(shares)))
    while growing:
        neediest = min(growing, key=lambda die: (columns[die] + 0.5) / shares[die])
        columns[neediest] += 1
        if not _is_comfortable(planner, columns, rows=1):
            columns[neediest] -= 1
            growing.remove(neediest)
    return columns


def _most_rows(planner: GridPlanner) -> int:
    for rows in row_choices(planner.settings, planner.settings.rows):
        if _is_comfortable(planner, [1], rows):
            return rows
    return 0


def _is_comfortable(planner: GridPlanner, columns: Sequence[int], rows: int) -> bool:
    """Return whether a grid fits with digits and cells nearly as large as on a page with
    one die.
    """
    grid = planner.plan(columns, rows)
    if not grid or grid.size < COMFORTABLE_SIZE * planner.sizes.digits:
        return False
    if planner.is_blind:
        return True
    has_wide_cells = grid.narrowest_cell >= NARROWEST_COLUMN * planner.usual_cell
    return has_wide_cells and sum(columns) <= planner.settings.columns
