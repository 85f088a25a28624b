"""The public functions. Each checks its arguments, runs a job, and reads or writes the files.

Reading PDFs needs PDFium, which takes longer to load than a sheet takes to make. So the functions
that read import their part of the package only when they are called, and so does reading a roster.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from . import limits
from .errors import Field, InputError, check_type
from .jobs.output import Output, check_keeps_lines, print_sheets
from .jobs.packs.inference import infer_members
from .jobs.people_input import PeopleInput, people_input_from_roster
from .printing.layout.filling import with_lengths
from .saving.destination import Destination, locked_if_pack, open_for_update, open_pdf_or_pack
from .saving.formats import Format, format_of, pack_format, single_format
from .sheets import clock
from .sheets.deal import deal
from .sheets.members import DefaultOrders
from .sheets.order import Order, orders_for_game
from .sheets.participant import members_for
from .sheets.sheet import Sheet, plan_sheets
from .sheets.styles.game import GameFile, listed_games, load_game
from .sheets.styles.style import Style, font_files
from .sources import Source

if TYPE_CHECKING:
    from .reading.verdict import Verdict

T = TypeVar("T")
Columns = str | int | Iterable[str | int]


def deal_sheets(orders: Order | Iterable[Order], source: Source | None = None) -> list[Sheet]:
    """Roll the sheets that some orders ask for.

    Args:
        orders: One order, or several.
        source: Where the bytes come from. The default is random.org and, if that fails,
            `secrets`, with one warning. A source that is named raises SourceError instead.

    Example:
        >>> sheets = deal_sheets(Order("d6", count=2), Source("secrets"))
        >>> [sheet.number for sheet in sheets]
        [1, 2]
    """
    check_type("source", source, Source | None, "a Source")

    return deal(plan_sheets(with_lengths(_as_list("orders", orders, Order))), source or Source())


def save_sheets(
    sheets: Sheet | Iterable[Sheet],
    path: str | Path | None = None,
    *,
    style: Style | None = None,
    duplex: bool = False,
    force: bool = False,
) -> Path:
    """Write sheets to one file, whole or not at all, and return its path.

    Args:
        sheets: One sheet, or several.
        path: A .pdf, .txt or .html file. The default is a PDF named after the first sheet's ID.
        style: Replaces the whole of each sheet's own style.
        duplex: Give no two people the same sheet of paper, for two-sided printing.
        force: Replace a file that is already there.

    Example:
        >>> save_sheets(deal_sheets(Order(), Source("secrets")), "major.pdf").name
        'major.pdf'
    """
    target = _path(path) if path else None
    return _save(sheets, target, single_format(target), style, duplex, force)


def save_pack(
    sheets: Sheet | Iterable[Sheet],
    path: str | Path | None = None,
    *,
    style: Style | None = None,
    duplex: bool = False,
    force: bool = False,
) -> Path:
    """Write sheets as a pack, whole or not at all, and return its path.

    Args:
        sheets, style, duplex: As for `save_sheets`.
        path: A folder or a .zip file. The default is a folder named after the first sheet's ID.
        force: Replace an earlier pack. In a folder, all other files are left alone.

    Example:
        >>> orders = [Order(holder="Ann"), Order("minor", holder="Cy")]
        >>> save_pack(deal_sheets(orders, Source("secrets")), "friday").name
        'friday'
    """
    target = _path(path) if path else None
    return _save(sheets, target, pack_format(target), style, duplex, force)


def add_to_pack(
    path: str | Path,
    *,
    players: str | Iterable[str] = (),
    gms: str | Iterable[str] = (),
    roster: str | Path | None = None,
    name_column: Columns = (),
    group_by: Columns | None = None,
    source: Source | None = None,
    font: str | Path | Sequence[str | Path] | None = None,
    columns: Mapping[str, str | int] | None = None,
    dice: str | Iterable[str] = (),
    game: str | Path | None = None,
    new_only: bool | None = None,
    group: str = "",
    template: str | Path | None = None,
    lang: str | Path | None = None,
    count: int | None = None,
    also: str | Iterable[str] = (),
    random_table: str | Path | Iterable[str | Path] = (),
    means: Mapping[str, str] | None = None,
    tabs: str | Iterable[str] = (),
) -> list[Sheet]:
    """Add sheets to a pack, and return them. The earlier PDFs of each person stay as they are.

    Args:
        path: A pack folder or a pack zip.
        players, gms: Names. Those in the pack get their next sheets; newcomers, their role's dice.
        roster, name_column, group_by, columns, means, tabs: More names, as for `read_roster`. The
            pack remembers them for the next export.
        source: As for `deal_sheets`.
        font: As for Style. A pack does not record it.
        dice, count: Only these dice, and so many sheets of each, for this once.
        game, template, lang: Theirs, now and from now on.
        also, random_table: They get only these now, and from then on get them on all their pages.
            With no names, they are for the whole pack. A table goes to game masters. Players get
            it only if they are named with no game master and no `roster` beside them.
        new_only: True skips everyone who is in the pack or has left it, and False skips nobody.
            By default, only such people on the `roster` are skipped. Beside a `roster`, any other
            dice, table, game, layout, language or count needs True or False.
        group: The table of the `players` and the `gms`, which may be a new one.

    Example:
        >>> [(new.holder, new.number) for new in add_to_pack("table", players=["Ann", "Di"])]
        [('Ann', 2), ('Di', 1)]
    """
    from .jobs.packs.add import AddRequest, add
    from .jobs.packs.new_orders import parse_add_options

    check_type("source", source, Source | None, "a Source")
    sign_ups = _people_input(roster, name_column, group_by, columns, means, tabs)
    named = replace(
        sign_ups,
        players=_as_list("players", players, str),
        gms=_as_list("gms", gms, str),
        group=group,
    )
    tables = [random_table] if isinstance(random_table, str | PathLike) else random_table
    options = parse_add_options(
        {"game": game, "template": template, "lang": lang},
        _as_list("dice", dice, str),
        _as_list("also", also, str),
        [order.labelled_dice for table in tables for order in read_random_tables(table)],
        count,
    )
    skips = None if new_only is None else bool(new_only)
    request = AddRequest(named, options, skips, font_files(font or None))
    with open_for_update(_path(path)) as target:
        result = add(target.pack, request, source or Source(), Output(approve=target.check))
        target.write(result.files)
    return list(result.sheets)


def remove_from_pack(
    path: str | Path,
    names: str | Iterable[str] = (),
    *,
    roll: str | Iterable[str] = (),
    font: str | Path | Sequence[str | Path] | None = None,
) -> None:
    """Mark people as having left a pack, or stop a roll. The sheets stay, and still verify.

    Args:
        path, font: As for `add_to_pack`.
        names: For one of several namesakes, add the group: 'Sam Smith, Table 4'.
        roll: In place of names: the title of a random table, or extra dice, or several. Nobody
            gets them from now on.

    Example:
        >>> remove_from_pack("table", "Bo")
    """
    from .jobs.packs.remove import remove

    with open_for_update(_path(path)) as target:
        names, rolls = _as_list("names", names, str), _as_list("roll", roll, str)
        result = remove(target.pack, names, rolls, font_files(font or None))
        target.write(result.files, result.obsolete)


def orders_again(sheets: Sheet | Iterable[Sheet], count: int = 1) -> list[Order]:
    """Return orders that give each person `count` new sheets of each of their usual dice.

    Those are the dice that they were given on joining, and any random tables or extra dice that
    were added for good. Top-ups make no difference.

    Example:
        >>> sheets = deal_sheets(Order("d6", holder="Ann", count=3), Source("secrets"))
        >>> [(order.holder, order.count) for order in orders_again(sheets)]
        [('Ann', 1)]
    """
    from .jobs.regenerate import default_orders

    given = _as_list("sheets", sheets, Sheet)
    return default_orders(infer_members(given), count) if given else []


def list_games() -> list[GameFile]:
    """Return the built-in games. Each has a `name`, a `title`, and the `text` of its TOML file.

    Example:
        >>> list_games()[0].title
        'D6 MOD7'
    """
    return listed_games()


def game_orders(game: str | Path, like: Order | None = None) -> list[Order]:
    """Return one person's orders for a game, on shared pages.

    Args:
        game: A name or title from `list_games`, or a TOML file.
        like: Gives all but the dice: the holder, their role, the style and so on.

    Example:
        >>> [order.dice.name for order in game_orders("mod7", Order(holder="Cy", gm=True))]
        ['minor', 'd6']
    """
    check_type("like", like, Order | None, "an Order")
    return orders_for_game(load_game(game), like or Order())


def read_random_table(path: str | Path, like: Order | None = None) -> Order:
    """Read a random table as an order: a die of words, with the table's title as its label.

    Args:
        path: A file that has one table. Of several, choose one with 'notes.md#Title'.
        like: Gives all but the dice, as for `game_orders`.

    Example:
        >>> read_random_table("names.txt").dice.spelling
        'd{Ann,Bo}'
    """
    order, *others = read_random_tables(path, like)
    if others:
        raise InputError(
            f"{path} has {1 + len(others)} tables; use read_random_tables, or add the title of "
            f"one to the name, as in #{order.label}.",
            "random_table",
        )
    return replace(order, style=(like or Order()).style)


def read_random_tables(path: str | Path, like: Order | None = None) -> list[Order]:
    """Read all the random tables in a file, as orders for pages that they share.

    Args:
        path: Text, Markdown, a CSV file or a workbook, just as it stands.
        like: Gives all but the dice, as for `game_orders`.

    Example:
        >>> [order.label for order in read_random_tables("names.txt")]
        ['Names']
    """
    from .random_tables.table import notes_at

    check_type("like", like, Order | None, "an Order")
    like = like or Order()
    sharing = replace(like, style=replace(like.style, together=True))
    return sharing.for_dice(notes_at([_path(path)]).rolls)


def read_roster(
    path: str | Path,
    default: Order | Iterable[Order] | None = None,
    *,
    gm_default: Order | Iterable[Order] | None = None,
    name_column: Columns = (),
    group_by: Columns | None = None,
    columns: Mapping[str, str | int] | None = None,
    means: Mapping[str, str] | None = None,
    tabs: str | Iterable[str] = (),
) -> list[Order]:
    """Read the orders in a list of names, a table or a workbook.

    Args:
        path: A text, CSV, TSV, .xlsx, .xls or .ods file.
        default: What each person gets where the row does not say: one major sheet, if left out.
        gm_default: The same for those whom a column of roles marks as game masters.
        name_column: The column of names, or several to join, by heading or by number from 1.
        group_by: The column of tables, or several to join. They sort the stack, and are printed.
        columns: Which column has what, where its heading does not say: {'role': 2}.
        means: What cells mean that are not understood: {'Host': 'gm', 'Maybe': 'out'}.
        tabs: Which tabs of a workbook have the people.

    Example:
        >>> [order.holder for order in read_roster("names.txt", Order("d20"))]
        ['Ann', 'Bo']
    """
    for_players = _as_list("default", default or (), Order) or [Order()]
    for_gms = _as_list("gm_default", gm_default or (), Order)

    defaults = {
        False: DefaultOrders(tuple(for_players)),
        True: DefaultOrders(tuple(for_gms or for_players)).changed(gm=True),
    }
    listed = _people_input(_path(path), name_column, group_by, columns, means, tabs).read()
    orders = []
    for member in members_for(listed.participants, lambda is_gm: defaults[is_gm]):
        group = member.person.group or member.defaults.orders[0].group
        orders += member.defaults.orders_for(member.person._replace(group=group))
    return orders


def _people_input(
    path: str | Path | None,
    name_column: Columns,
    group_by: Columns | None,
    columns: Mapping[str, str | int] | None,
    means: Mapping[str, str] | None,
    tabs: str | Iterable[str],
) -> PeopleInput:
    """Check the arguments that describe a sign-up sheet, and return them as one value."""
    check_type("columns", columns, Mapping | None, "a dict")
    check_type("means", means, Mapping | None, "a dict")
    pairs = [(str(use), str(column)) for use, column in (columns or {}).items()]
    pairs += [("name", column) for column in _column_names("name_column", name_column)]
    if group_by is not None:
        pairs += [("group", column) for column in _column_names("group_by", group_by)]
    meanings = [(str(text), str(value)) for text, value in (means or {}).items()]
    file = None if path is None else _path(path)
    return people_input_from_roster(file, pairs, _as_list("tabs", tabs, str), meanings)


def _column_names(field: Field, columns: Columns) -> list[str]:
    """Return one column or several as a list of texts, each a heading or a number."""
    check_type(field, columns, int | Iterable, "a heading, a number or a list of them")
    if isinstance(columns, str | int):
        return [str(columns)]
    return [str(column) for column in columns]


def load_sheets(path: str | Path, *, with_left: bool = True) -> list[Sheet]:
    """Read sheets back from their record.

    Args:
        path: A PDF, a manifest, a pack folder or a pack zip.
        with_left: Whether to include people who have left a pack that still has their PDFs.

    Example:
        >>> [sheet.holder for sheet in load_sheets("table")]
        ['Ann', 'Bo']
    """
    from .reading.loading.load import load_record

    record = load_record(open_pdf_or_pack(_path(path)))
    hidden = record.left
    if with_left:
        still_in_a_pdf = {index for indexes in record.files.values() for index in indexes}
        hidden -= still_in_a_pdf
    return [sheet for index, sheet in enumerate(record.sheets) if index not in hidden]


def verify_file(
    path: str | Path,
    *,
    manifest: str | Path | None = None,
    seed: str | None = None,
    picture: str | Path | None = None,
    force: bool = False,
) -> "Verdict":
    """Check that a file shows the rolls that were dealt. InputError means 'not compared'.

    Args:
        path: A PDF, a manifest, a pack folder or a pack zip.
        manifest: The maker's copy to compare with: a manifest, a pack or a PDF.
        seed: The maker's seed. The rolls are computed again from it.
        picture: A PDF to write: the checked pages, with what was added or lost in colour.
        force: Replace a picture that is already there.

    Example:
        >>> bool(verify_file("table/Ann.pdf", manifest="table"))
        True
    """
    from .jobs.verify import verify
    from .printing.pictures import as_pdf
    from .reading.loading.files import with_files_beside

    inputs = [_path(path)] if manifest is None else [_path(path), _path(manifest)]
    destination = Destination(_path(picture), force, inputs) if picture else None
    if destination:
        if format_of(_path(str(picture))) is not Format.PDF:
            raise InputError(f"The picture cannot be {picture}; end its name in .pdf.")
        destination.check(Format.PDF)
    makers = None if manifest is None else with_files_beside(open_pdf_or_pack(inputs[1]), inputs[1])
    with locked_if_pack(inputs[0]):
        verdict = verify(open_pdf_or_pack(inputs[0]), makers, seed, limits.PAGES if picture else 0)
    if destination and verdict.pictures:
        content = as_pdf(verdict.pictures, "Checked pages", clock.now().date())
        destination.write(Format.PDF, "checked.pdf", {"checked.pdf": content})
    return verdict


def _save(
    sheets: Sheet | Iterable[Sheet],
    path: Path | None,
    form: Format,
    style: Style | None,
    duplex: bool,
    force: bool,
) -> Path:
    """Print sheets in a format, write the result, and return its path."""
    check_type("style", style, Style | None, "a Style")
    given = _as_list("sheets", sheets, Sheet)
    sheets = [sheet.with_style(style) if style else sheet for sheet in given]
    check_keeps_lines(given, sheets)
    destination = Destination(path, force)
    result = print_sheets(sheets, Output(form, bool(duplex), destination.check))
    return destination.write(form, result.name, result.files)


def _as_list(field: Field, values: Any, kind: type[T]) -> list[T]:
    """Return an argument that may be one value or several as a list, with their type checked."""
    is_several = isinstance(values, Iterable) and not isinstance(values, str)
    items = list(values) if is_several else [values]
    for item in items:
        check_type(field, item, kind, f"one {kind.__name__} or several")
    return items


def _path(path: str | Path) -> Path:
    check_type("path", path, str | PathLike, "text or a Path")
    return Path(path)
