"""What the buttons for the open pack do. Each is sent the pack, and gives it back if it changed."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from ..dice.notation import LabelledDice, parse_stored
from ..errors import InputError, quoted
from ..inputs import File
from ..jobs import summary
from ..jobs.output import Output, Result, print_sheets
from ..jobs.packs.add import AddRequest, add
from ..jobs.packs.contents import PackContents, load_contents
from ..jobs.packs.name_matching import matched_with_members
from ..jobs.packs.new_orders import AddOptions
from ..jobs.packs.remove import optional_rolls, remove
from ..jobs.packs.uploads import as_zip
from ..jobs.people_input import PeopleInput
from ..jobs.regenerate import regenerate
from ..jobs.reprint import choose_sheets, reprint, restyled
from ..printing import wording
from ..printing.layout.panel import band_spec
from ..reading.loading.files import open_file
from ..saving.formats import Format
from ..saving.pack import name_personal_pdfs, zipped
from ..sheets import clock
from ..sheets.members import Member, Members
from ..sheets.participant import Participant
from ..sheets.person import group_sort_key, name_list
from ..sheets.records.record import digest
from ..sheets.sheet import Sheet
from ..sources.supply import Transport
from .answers import Answer, Download, ListedPerson, OpenPack
from .form import MAX_PAGES, Fault, Form, FormError

_SPREADSHEETS = ".xlsx", ".xls", ".ods", ".csv", ".tsv", ".txt"
# For each job in the list of people that needs more than ticks: the fields, of which one will do.
_FIELDS_OF_JOBS = {
    "layout": ("template", "lang"),
    "game": ("game", "make_gm"),
    "also": ("also",),
    "table": ("random_table", "table_files"),
}


def open_pack(form: Form) -> Answer:
    """Open the files that the user has chosen as the page's pack."""
    files = form.files("opened")
    font = form.fonts()
    form.check()
    if not files:
        raise FormError(
            Fault("No files lie directly in that folder; choose the pack's own folder.", "opened")
        )
    if len(files) == 1 and PurePath(files[0].name).suffix.lower() in _SPREADSHEETS:
        raise FormError(
            Fault(
                f"{files[0].name} is not a pack; if it is a sign-up sheet, put it under "
                "“Late sign-ups” to add its people, or “Names from a spreadsheet” to begin anew.",
                "opened",
            )
        )
    pack = as_zip(files, font)
    described = _describe_pack(pack)
    if len(files) > 1 or _is_pack_file(files[0]):
        return Answer(pack=described, lines=[f"Opened {pack.name}."])
    line = (
        f"Opened {files[0].name} as your pack, unchecked. Do that only with a file that you made. "
        "Those that players send back go in the box below."
    )
    return Answer(pack=described, lines=[line], opened_from=digest(files[0].content))


def _is_pack_file(file: File) -> bool:
    """Return whether a file is a zip or a manifest, by its name or its first bytes."""
    return file.name.lower().endswith((".zip", ".json")) or file.content.startswith(b"PK")


def add_newcomers(form: Form, transport: Transport | None) -> Answer:
    """Add the people who are typed in, or those on a sign-up sheet."""
    people = form.people()
    if people.roster and (people.players or people.gms):
        raise InputError(
            "Names and a sign-up sheet are added one at a time; take the file away, or empty the "
            "boxes for names.",
            "roster",
        )
    if not people.roster:
        members = load_contents(form.pack()).members
        present = {member.person for member in members.present}
        typed = matched_with_members(people.read().participants, members)
        if known := [newcomer.person for newcomer in typed if newcomer.person in present]:
            raise InputError(
                f"The pack has {name_list(known)} already; tick them in its list or, for a "
                "namesake, give another table.",
                "players",
            )
    return _add(form, people, transport)


def add_for_ticked(form: Form, transport: Transport | None) -> Answer:
    """Deal more sheets, or others, to the people who are ticked in the pack's list."""
    ticked = _ticked_members(form, load_contents(form.pack()).members)
    if not ticked and form["job"] not in ("also", "table"):
        raise InputError("Tick at least one person in the list.")
    needed = _FIELDS_OF_JOBS.get(form["job"], ())
    if needed and not any(form[name].strip() or form.files(name) for name in needed):
        raise FormError(Fault("Say what they are to get.", needed[0]))
    if form["job"] == "table" and not form.notes().tables:
        form.check()
        raise InputError("Tick at least one table.", "random_table")
    if form["only_dice"]:
        _check_is_no_secret(parse_stored(form["only_dice"]), ticked)
    participants = [
        Participant(member.person.name, is_gm=bool(form["make_gm"]), group=member.person.group)
        for member in ticked
    ]
    return _add(form, PeopleInput(ticked=participants), transport)


def _check_is_no_secret(roll: LabelledDice, ticked: Sequence[Member]) -> None:
    """Refuse to top up a player with a table that is not theirs.

    The menu of dice lists every roll in the pack, and so has the game master's tables too.
    """
    is_table = roll.label and roll.dice.words
    others = [
        member.person
        for member in ticked
        if not member.defaults.is_gm and roll.key not in {own.key for own in member.defaults.rolls}
    ]
    if is_table and others:
        raise FormError(
            Fault(
                f"{quoted(roll.label)} is not on the pages of {name_list(others)}, and may be a "
                "secret; tick only those who have it.",
                "only_dice",
            )
        )


def _ticked_members(form: Form, members: Members) -> list[Member]:
    listed = _in_order_of_list(members)
    return [member for index, member in enumerate(listed) if form[f"who-{index}"]]


def _ticked_names(form: Form, members: Members) -> list[str]:
    """Return the people who are ticked, each as a name with its group: 'Sam, Table 2'."""
    return [str(member.person) for member in _ticked_members(form, members)]


def _in_order_of_list(members: Members) -> list[Member]:
    """Return the people whom the page lists, in its order: group by group."""
    return sorted(members.named, key=lambda member: group_sort_key(member.person.group))


def _add(form: Form, people: PeopleInput, transport: Transport | None) -> Answer:
    """Run the job `add` for these people, with the options that the form has."""
    style_changes = form.style_changes()
    font = style_changes.pop("font", ())
    notes = form.notes()
    options = AddOptions(
        game=style_changes.pop("game", None),
        style_changes=style_changes,
        also=form.dice("also"),
        tables=notes.rolls,
        dice=[parse_stored(form["only_dice"])] if form["only_dice"] else [],
        copies=form.count() if form["job"] == "more" else None,
    )
    new_only = bool(people.roster and form["new_only"])
    source = form.source()
    request = AddRequest(people, options, new_only, font)
    result = add(form.pack(), request, source, Output(max_pages=MAX_PAGES), transport)
    if not result.files:
        return Answer(lines=list(result.summary))
    changed = _next_version(result)
    grown = open_file(changed)
    assert not isinstance(grown, File)
    name = f"{PurePath(result.to_print).stem}-{result.sheets[0].id}.pdf"
    return Answer(
        lines=[*notes.summary, *result.summary, *_ready_lines(result)],
        downloads=[Download("The new pages to print", name, grown.files[result.to_print]())],
        pack=_describe_pack(changed),
    )


def remove_people(form: Form) -> Answer:
    """Mark the people who are ticked as having left the pack."""
    font = form.fonts()
    if not (names := _ticked_names(form, load_contents(form.pack()).members)):
        raise InputError("Tick at least one person in the list.")
    result = remove(form.pack(), names, font=font)
    return Answer(lines=list(result.summary), pack=_describe_pack(_next_version(result)))


def stop_roll(form: Form) -> Answer:
    """Take a random table, or extra dice, away from everyone in the pack."""
    font = form.fonts()
    result = remove(form.pack(), names=(), rolls=[form["roll"]], font=font)
    return Answer(lines=list(result.summary), pack=_describe_pack(_next_version(result)))


def reprint_on_paper(form: Form) -> Answer:
    """Make a PDF with the same rolls again, for those who are ticked or else for everyone."""
    style_changes = form.style_changes()
    contents = load_contents(form.pack())
    output = Output(max_pages=MAX_PAGES)
    latest_only = form["pages"] == "latest"
    result = reprint(
        contents, _ticked_names(form, contents.members), style_changes, output, latest_only
    )
    download = Download("The PDF to print", result.name, result.files[result.name])
    return Answer(lines=_ready_lines(result, rolled_earlier=True), downloads=[download])


def reprint_for_screens(form: Form) -> Answer:
    """Make an HTML file for each person, with only their own rolls. Several go in a zip."""
    style_changes = form.style_changes()
    latest_only = form["pages"] == "latest"
    contents = load_contents(form.pack())
    chosen = choose_sheets(contents, _ticked_names(form, contents.members), latest_only)
    sheets = restyled(chosen, style_changes)
    files = {}
    for name, indexes in name_personal_pdfs(sheets).items():
        screen = print_sheets([sheets[index] for index in indexes], Output(Format.SCREEN))
        files[f"{PurePath(name).stem}.html"] = screen.files[screen.name]
    if len(files) == 1:
        download = Download("The screen sheet", screen.name, screen.files[screen.name])
    else:
        download = Download("The screen sheets", f"screens-{sheets[0].id}.zip", zipped(files))
    line = "These are the same rolls as on paper, to open in a browser. Use one or the other."
    return Answer(lines=[line], downloads=[download])


def deal_new_rolls(form: Form, transport: Transport | None) -> Answer:
    """Make a new pack for the same people."""
    style_changes = form.style_changes()
    source = form.source()
    count = form.count()
    contents = load_contents(form.pack())
    output = Output(Format.FOLDER, max_pages=MAX_PAGES)
    return new_pack(regenerate(contents, source, style_changes, output, transport, count))


def new_pack(result: Result) -> Answer:
    """Return the answer for a pack that was made as a folder: its pages to print, and its zip."""
    name = f"print-{result.sheets[0].id}.pdf"
    pack = File(f"{result.name}.zip", zipped(result.files))
    return Answer(
        lines=[*result.summary, *_ready_lines(result)],
        downloads=[Download("The PDF to print", name, result.files[result.to_print])],
        pack=_describe_pack(pack, is_new=True),
    )


def _ready_lines(result: Result, rolled_earlier: bool = False) -> list[str]:
    """Return the sentences that say how much was made, and where its rolls came from."""
    amount = summary.amount(result.sheets, result.pages)
    rolled_by = summary.rolled_by(result.sheets, rolled_earlier=rolled_earlier)
    return [f"Ready: {amount}. {rolled_by}", *summary.folding_advice(result.sheets, result.pages)]


def _next_version(result: Result) -> File:
    """Return the changed pack, with the time in its name, so that the newest is plain to see."""
    stem = re.sub(r"-[0-9]{8}-[0-9]{6}.*", "", PurePath(result.name).stem)
    return File(f"{stem}-{clock.now():%Y%m%d-%H%M%S}.zip", result.files[result.name])


def _describe_pack(file: File, is_new: bool = False) -> OpenPack:
    """Return all that the page shows of a pack's zip. One that `is_new` was rolled just now."""
    contents = load_contents(open_file(file))
    return OpenPack(
        name=file.name,
        content=file.content,
        lines=[_describe_sheets(contents, is_new)],
        people=[_listed_person(member) for member in _in_order_of_list(contents.members)],
        dice=_menu_of_dice(contents.record.present),
        extras=list(dict.fromkeys(roll.name for roll in optional_rolls(contents.members))),
    )


def _describe_sheets(contents: PackContents, is_new: bool) -> str:
    sheets = contents.record.present
    if not sheets:
        return "Everyone has left this pack."
    rolled_by = summary.rolled_by(sheets, rolled_earlier=not is_new)
    return f"It has sheets {summary.for_whom(sheets)}. {rolled_by}"


def _listed_person(member: Member) -> ListedPerson:
    defaults = member.defaults
    layout = defaults.style.template.name.replace("-", " ").capitalize()
    return ListedPerson(
        name=member.person.name,
        group=member.person.group,
        role="Game master" if defaults.is_gm else "Player",
        game=defaults.game_title,
        layout=f"{layout}, blind" if defaults.orders[0].blind else layout,
        extras=", ".join(roll.name for roll in defaults.optional_rolls),
    )


def _menu_of_dice(sheets: Sequence[Sheet]) -> list[tuple[str, str]]:
    """Return the notation and the name of each kind of roll that is still in use."""
    names = {}
    for sheet in sheets:
        notation = f"{sheet.dice} [{sheet.label}]" if sheet.label else str(sheet.dice)
        if notation not in names and not sheet.is_stopped:
            names[notation] = ", ".join(wording.names(sheet.style, band_spec(sheet)))
    return list(names.items())
