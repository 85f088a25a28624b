"""What the buttons for the open pack do. Each is sent the pack, and gives it back if it changed."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from ..dice.notation import parse_stored
from ..errors import InputError
from ..inputs import File
from ..jobs import again, summary
from ..jobs.output import Output, Result, print_sheets
from ..jobs.packs.add import Addition, add
from ..jobs.packs.giving import Gift
from ..jobs.packs.migration import members_of
from ..jobs.packs.opening import as_zip
from ..jobs.packs.remove import remove
from ..jobs.packs.seating import seated
from ..jobs.table import People
from ..jobs.verify import describe, verify
from ..printing import wording
from ..printing.layout.panel import band_spec
from ..printing.pictures import as_png
from ..reading.loading.files import Pack, open_file
from ..reading.loading.load import load_record
from ..saving.formats import Format
from ..saving.pack import personal_files, zipped
from ..sheets import clock
from ..sheets.members import Member
from ..sheets.person import Person, group_sort_key, listed
from ..sheets.records.record import Record, digest
from ..sheets.seat import Seat
from ..sheets.sheet import Sheet
from ..sources.supply import Transport
from .answers import Answer, Check, Download, OpenPack
from .form import MAX_PAGES, Form

_SPREADSHEETS = ".xlsx", ".xls", ".ods", ".csv", ".tsv", ".txt"
MOST_PICTURES = 8  # of one file. Each takes a second to make in a browser.


def open_pack(form: Form) -> Answer:
    files = form.files("opened")
    font = form.fonts()
    form.check()
    if not files:
        raise InputError(
            "No files lie directly in that folder; choose the pack's own folder.", "opened"
        )
    if len(files) == 1 and PurePath(files[0].name).suffix.lower() in _SPREADSHEETS:
        raise InputError(
            f"{files[0].name} is not a pack; if it is a sign-up sheet, put it under "
            "“Late sign-ups” to add its people, or “Names from a spreadsheet” to begin anew.",
            "opened",
        )
    pack = as_zip(files, font)
    described = _described(pack, load_record(open_file(pack)))
    if len(files) > 1 or _is_pack_file(files[0]):
        return Answer(pack=described, lines=[f"Opened {pack.name}."])
    line = (
        f"Opened {files[0].name} as your pack, unchecked. Do that only with a file that you made. "
        "Those that players send back go in the box below."
    )
    return Answer(pack=described, lines=[line], opened_from=digest(files[0].content))


def _is_pack_file(file: File) -> bool:
    return file.name.lower().endswith((".zip", ".json")) or file.content.startswith(b"PK")


def add_newcomers(form: Form, transport: Transport | None) -> Answer:
    people = form.people()
    if people.roster and (people.players or people.gms):
        raise InputError(
            "Names and a sign-up sheet are added one at a time; take the file away, or empty the "
            "boxes for names.",
            "roster",
        )
    if not people.roster:
        members = members_of(load_record(form.pack()))
        present = {member.person for member in members.present}
        seats = seated(people.seating().seats, members)
        if known := [seat.person for seat in seats if seat.person in present]:
            raise InputError(
                f"The pack has {listed(known)} already; tick them in its list or, for a namesake, "
                "give another table.",
                "players",
            )
    return _added(form, people, transport)


def give(form: Form, transport: Transport | None) -> Answer:
    """More sheets, or others, for those who are ticked."""
    ticked = _ticked(form)
    if not ticked and form["job"] not in ("also", "table"):
        raise InputError("Tick at least one person in the list.")
    needed = {
        "layout": ("template", "lang"),
        "game": ("game", "make_gm"),
        "also": ("also",),
        "table": ("random_table", "table_files"),
    }.get(form["job"], ())
    if needed and not any(form[name].strip() or form.files(name) for name in needed):
        raise InputError("Say what they are to get.", needed[0])
    if form["job"] == "table" and not form.notes().tables:
        form.check()
        raise InputError("Tick at least one table.", "random_table")
    seats = [Seat(name, bool(form["make_gm"]), group) for name, group in ticked]
    return _added(form, People(chosen=seats), transport)


def _ticked(form: Form) -> list[Person]:
    people = _listed_members(load_record(form.pack()))
    return [member.person for index, member in enumerate(people) if form[f"who-{index}"]]


def _listed_members(record: Record) -> list[Member]:
    named = [member for member in members_of(record).present if member.person.name]
    return sorted(named, key=lambda member: group_sort_key(member.person.group))


def _added(form: Form, people: People, transport: Transport | None) -> Answer:
    style = form.style_changes()
    font = style.pop("font", ())
    notes = form.notes()
    gift = Gift(
        game=style.pop("game", None),
        style=style,
        also=form.dice("also"),
        tables=notes.rolls,
        dice=[parse_stored(form["only_dice"])] if form["only_dice"] else [],
        copies=form.count() if form["job"] == "more" else None,
    )
    addition = Addition(people, gift, bool(people.roster and form["new_only"]), font)
    source = form.source()
    result = add(form.pack(), addition, source, Output(max_pages=MAX_PAGES), transport)
    if not result.files:
        return Answer(lines=list(result.summary))
    changed = _next_version(result)
    grown = open_file(changed)
    assert not isinstance(grown, File)
    name = f"{PurePath(result.to_print).stem}-{result.sheets[0].id}.pdf"
    return Answer(
        lines=[*notes.summary, *result.summary, *ready_lines(result)],
        downloads=[Download("The new pages to print", name, grown.files[result.to_print]())],
        pack=_described(changed, grown.manifest),
    )


def remove_people(form: Form) -> Answer:
    font = form.fonts()
    if not (names := _only(form)):
        raise InputError("Tick at least one person in the list.")
    result = remove(form.pack(), names, font)
    changed = _next_version(result)
    pack = _described(changed, load_record(open_file(changed)))
    return Answer(lines=list(result.summary), pack=pack)


def reprint(form: Form) -> Answer:
    changes = form.style_changes()
    record = load_record(form.pack())
    output = Output(max_pages=MAX_PAGES)
    result = again.reprint(record, _only(form), changes, output, form["pages"] == "latest")
    download = Download("The PDF to print", result.name, result.files[result.name])
    return Answer(lines=ready_lines(result, rolled_earlier=True), downloads=[download])


def screens(form: Form) -> Answer:
    """An HTML file for each person, with only their own rolls. Several go in a zip."""
    changes = form.style_changes()
    chosen = again.chosen_sheets(load_record(form.pack()), _only(form), form["pages"] == "latest")
    sheets = again.restyled(chosen, changes)
    files = {}
    for name, indexes in personal_files(sheets).items():
        screen = print_sheets([sheets[index] for index in indexes], Output(Format.SCREEN))
        files[f"{PurePath(name).stem}.html"] = screen.files[screen.name]
    if len(files) == 1:
        download = Download("The screen sheet", screen.name, screen.files[screen.name])
    else:
        download = Download("The screen sheets", f"screens-{sheets[0].id}.zip", zipped(files))
    line = "These are the same rolls as on paper, to open in a browser. Use one or the other."
    return Answer(lines=[line], downloads=[download])


def _only(form: Form) -> list[str]:
    return list(map(str, _ticked(form)))


def regenerate(form: Form, transport: Transport | None) -> Answer:
    changes = form.style_changes()
    source = form.source()
    count = form.count()
    record = load_record(form.pack())
    output = Output(Format.FOLDER, max_pages=MAX_PAGES)
    return new_pack(again.regenerate(record, source, changes, output, transport, count))


def new_pack(result: Result) -> Answer:
    """For a pack that has just been made as a folder: its pages to print, and the pack itself."""
    name = f"print-{result.sheets[0].id}.pdf"
    pack = File(f"{result.name}.zip", zipped(result.files))
    return Answer(
        lines=ready_lines(result),
        downloads=[Download("The PDF to print", name, result.files[result.to_print])],
        pack=_described(pack, load_record(open_file(pack)), is_new=True),
    )


def ready_lines(result: Result, rolled_earlier: bool = False) -> list[str]:
    amount = summary.amount(result.sheets, result.pages)
    rolled_by = summary.rolled_by(result.sheets, rolled_earlier=rolled_earlier)
    return [f"Ready: {amount}. {rolled_by}", *summary.folding_advice(result.sheets, result.pages)]


def _next_version(result: Result) -> File:
    """The changed pack, with the time in its name, so that the newest is plain to see."""
    stem = re.sub(r"-[0-9]{8}-[0-9]{6}.*", "", PurePath(result.name).stem)
    return File(f"{stem}-{clock.now():%Y%m%d-%H%M%S}.zip", result.files[result.name])


def _described(file: File, record: Record, is_new: bool = False) -> OpenPack:
    sheets = record.present
    lines = ["Everyone has left this pack."]
    if sheets:
        rolled_by = summary.rolled_by(sheets, rolled_earlier=not is_new)
        lines = [f"It has sheets {summary.for_whom(sheets)}. {rolled_by}"]
    people = [
        (*person, "Game master" if usual.is_gm else "Player", usual.title)
        for person, usual, _ in _listed_members(record)
    ]
    return OpenPack(file.name, file.content, lines, people, _dice(sheets))


def _dice(sheets: Sequence[Sheet]) -> list[tuple[str, str]]:
    kinds = {}
    for sheet in sheets:
        notation = f"{sheet.dice} [{sheet.label}]" if sheet.label else str(sheet.dice)
        if notation not in kinds:
            kinds[notation] = ", ".join(wording.names(sheet.style, band_spec(sheet)))
    return list(kinds.items())


def check_returned(form: Form) -> Answer:
    files = form.files("returned")
    seed = form["makers_seed"] or None
    form.check()
    if not files:
        raise InputError("Choose the PDFs that were sent back.", "returned")
    makers = form.pack() if form.files("pack") else None
    checks = []
    for file in files:
        is_the_pack = digest(file.content) == form["opened_from"]
        checks.append(_check_one(file, None if is_the_pack else makers, seed))
    return Answer(checks=checks)


def _check_one(file: File, makers: Pack | None, seed: str | None) -> Check:
    if _is_pack_file(file):
        advice = "unpack any zip, and put only the PDFs that were sent back here"
        return Check(file.name, "unchecked", f"Not a PDF, and not checked; {advice}.")
    try:
        verdict = verify(open_file(file), makers, seed, MOST_PICTURES)
    except InputError as error:
        return Check(file.name, "unchecked", str(error))
    outcome, details = describe(
        verdict,
        has_copy=bool(makers),
        has_seed=bool(seed),
        how_to_compare="open your own pack above, or type the seed",
    )
    pictures = [(one.caption, as_png(one)) for one in verdict.pictures]
    if verdict.differences:
        return Check(file.name, "changed", outcome, details, pictures)
    return Check(file.name, "ok" if makers or seed else "unchecked", outcome, details, pictures)
