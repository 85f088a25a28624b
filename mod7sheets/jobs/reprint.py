"""The job of printing the same rolls again, for everyone or for some, in any layout."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..errors import Doubts, InputError, quoted
from ..figures import first_few
from ..printing.layout.pagination import sharing_a_page
from ..saving.filenames import safe_stem
from ..saving.pack import in_print_order
from ..sheets.members import Member, Members
from ..sheets.person import MAX_NAMED, NameIndex, name_list, only_person
from ..sheets.records.record import Record
from ..sheets.sheet import Sheet, bare_id, by_person
from ..sheets.styles.style import Style, restyler
from .output import Output, Result, check_keeps_lines, print_sheets
from .packs.contents import PackContents
from .packs.newcomers import newcomer_defaults


def reprint(
    contents: PackContents,
    only: Sequence[str],
    style_changes: Mapping[str, Any],
    output: Output,
    latest_only: bool = False,
) -> Result:
    """Print stored sheets again. `style_changes` are arguments of Style.

    `only` and `latest_only` choose among the sheets, as for `choose_sheets`.
    """
    chosen = choose_sheets(contents, only, latest_only)
    sheets = restyled(chosen, style_changes)
    check_keeps_lines(chosen, sheets)
    output = replace(output, duplex=contents.record.duplex)
    if output.format.is_pack:
        members = contents.members.restyled(restyler(style_changes))
        if only:
            sheets, members = _as_pack_of_their_own(sheets, members)
            output = replace(output, members=members)
        else:  # Leavers are kept, so that their sheets still verify and a seed never repeats them.
            output = replace(output, members=members, departed=contents.record.departed)
    # A reprint has the IDs of the original, so its default name needs the layout as well.
    layout = safe_stem(f"{sheets[0].style.template.name} {sheets[0].style.paper}")
    return print_sheets(sheets, output, name_suffix=f"-{layout}")


def _as_pack_of_their_own(sheets: Sequence[Sheet], members: Members) -> tuple[list[Sheet], Members]:
    """Return some people's sheets, and the members for a pack that has only those people.

    Such a pack may be handed to them, so it must hold nobody else's secrets. What a newcomer gets
    is therefore worked out anew, from these people alone. If none of them is a game master, their
    games lose the game master's part too.
    """
    sheets_of = by_person(sheets)
    owners = [one for one in members.people if _owns_any(one, sheets_of.get(one.person, []))]
    members = members._replace(people=owners)
    if not any(sheet.gm for sheet in sheets):
        members = members.restyled(Style.for_players)
        sheets = [sheet.with_style(sheet.style.for_players()) for sheet in sheets]
    people = [member._replace(has_left=False) for member in members.people]
    return list(sheets), Members(people, newcomer_defaults(people, role_options={}))


def _owns_any(member: Member, own: Sequence[Sheet]) -> bool:
    """Return whether any of the sheets that have a member's name and group is theirs.

    Those with no name go by their role and game.
    """
    if member.person.name:
        return bool(own)
    defaults = member.defaults
    return any((one.gm, one.style.game) == (defaults.is_gm, defaults.style.game) for one in own)


def choose_sheets(
    contents: PackContents, only: Sequence[str], latest_only: bool = False
) -> list[Sheet]:
    """Return the sheets to reprint. A pack's come in the order of its print-all.pdf.

    Args:
        only: Names, groups or IDs. With none, the sheets are those of all who have not left.
        latest_only: Whether to leave out the pages that a person has had new ones for.
    """
    record = contents.record
    if only:
        directory = NameIndex(sheet.person for sheet in record.sheets)
        indexes: set[int] = set()
        doubts = Doubts()
        for typed in only:
            with doubts.gathering():
                indexes |= _find_sheets(typed, record, directory)
        doubts.refuse_if_any()
        sheets = [record.sheets[index] for index in sorted(indexes)]
    else:
        sheets = contents.present_sheets()
    if latest_only:
        sheets = [sheet for own in by_person(sheets).values() for sheet in _in_use(own)]
    return in_print_order(sheets) if record.files else sheets


def _in_use(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Return the sheets of the latest batch that has each kind of roll, but no stopped ones.

    Those are the pages that have the latest sheet of any of their rolls. After a new random table,
    that is the table's page and their last page of dice. An earlier game or role does not count.
    """

    def role_and_game(sheet: Sheet) -> object:
        return sheet.gm, sheet.style.game.title if sheet.style.game else ""

    current = [sheet for sheet in sheets if not sheet.is_stopped]
    if sheets[0].holder:
        latest = max(sheets, key=lambda sheet: sheet.batch)
        current = [sheet for sheet in current if role_and_game(sheet) == role_and_game(latest)]
    in_order = sorted(current, key=lambda sheet: sheet.batch)
    latest_batches = {sheet.labelled_dice.key: sheet.batch for sheet in in_order}.values()
    return [sheet for sheet in current if sheet.batch in latest_batches]


def _find_sheets(typed: str, record: Record, directory: NameIndex) -> set[int]:
    """Return the indexes of the sheets that a name, an ID or a group stands for.

    A name gives the sheets of someone who has left too. If they have come back, it gives only
    those since then.
    """
    numbered = list(enumerate(record.sheets))
    if called := directory.called(typed):
        theirs = {index for index, sheet in numbered if sheet.person in called}
        theirs = theirs - record.left or theirs
        people = dict.fromkeys(record.sheets[index].person for index in sorted(theirs))
        only_person(list(people), typed, "only")  # This refuses a name that fits several people.
        return theirs

    # As it is copied from a page, an ID has the word "Sheet" before it.
    copied = bare_id(typed.strip())
    printed_ids = {sheet.id for sheet in record.sheets if copied.endswith(bare_id(sheet.id))}
    if printed_ids:
        ids = {sheet.id for sheet in sharing_a_page(record.sheets, printed_ids)}
        return {index for index, sheet in numbered if sheet.id in ids}

    in_group = directory.at(typed) if typed.strip() else []
    if found := {index for index, sheet in numbered if sheet.person in in_group} - record.left:
        return found
    if in_group:
        raise InputError(f"Everyone at {quoted(typed)} has left; give their names.", "only")
    if re.fullmatch(r"(?i)\s*(sheet|page|blatt|feuille|hoja) ?[0-9]{1,5}\s*", typed):
        raise InputError(
            f"Each person's sheets are counted from 1, so {quoted(typed)} could be anyone's; give "
            "the ID at the foot of that page, or the person's name.",
            "only",
        )
    known = name_list(directory.people) or first_few(record.ids, MAX_NAMED)
    raise InputError(
        f"No sheet has the name, table or ID {quoted(typed)}; this has {known}.", "only"
    )


def restyled(sheets: Sequence[Sheet], style_changes: Mapping[str, Any]) -> list[Sheet]:
    restyle = restyler(style_changes)
    return [sheet.with_style(restyle(sheet.style)) for sheet in sheets]
