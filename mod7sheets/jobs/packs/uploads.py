"""A pack's zip, from what the web page is given: its zip, folder or manifest, or one PDF."""

from collections.abc import Sequence
from contextlib import suppress

from ...errors import InputError
from ...inputs import File
from ...reading.loading.files import Pack, open_file
from ...reading.loading.load import load_record
from ...saving.formats import Format
from ...saving.pack import is_complete, zipped
from ...sheets.records.record import MANIFEST, Record, digest
from ...sheets.styles.style import FontFiles
from ..output import Output
from ..reprint import reprint
from .contents import load_contents

_ONE_PACK = "a pack opens from its zip, its folder or its manifest.json, or from one PDF"


def as_zip(files: Sequence[File], font: FontFiles = ()) -> File:
    """Return a pack as one zip, from its zip, its folder's files, its manifest or its PDF.

    If any of the pack's PDFs is not among the files, all are drawn again.
    """
    main_files = files if len(files) == 1 else [file for file in files if file.name == MANIFEST]
    if len(main_files) != 1:
        raise InputError(f"Those are {len(files):,} files, but {_ONE_PACK}.", "path")
    stored = open_file(main_files[0])
    contents = load_contents(stored)
    record = contents.record
    if isinstance(stored, Pack) and stored.is_zip:
        return main_files[0]
    folder = {file.name: file.content for file in files if file is not main_files[0]}
    for name, content in folder.items():
        if _has_other_sheets(File(name, content), record):
            raise InputError(f"{name} has sheets that this {MANIFEST} lacks; {_ONE_PACK}.", "path")
    if record.files and is_complete(record, folder):
        return File(f"pack-{record.ids[0]}.zip", zipped(folder | {MANIFEST: main_files[0].content}))
    result = reprint(contents, [], {"font": font}, Output(Format.ZIP))
    return File(f"pack-{record.ids[0]}.zip", result.files[result.name])


def _has_other_sheets(file: File, record: Record) -> bool:
    if file.name.lower().endswith(".pdf") and digest(file.content) not in record.sha256.values():
        with suppress(InputError):  # It is none of ours.
            return not set(load_record(file).ids) <= set(record.ids)
    return False
