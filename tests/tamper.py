"""Changing a finished PDF, as a cheat or a careless program would."""

import json
import re
from contextlib import contextmanager

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

import reader

_SINGLE_DIGIT = re.compile(rb"(?<=\()\d(?=\)')")


@contextmanager
def editing(path):
    writer = PdfWriter(clone_from=reader.document(path))
    yield writer
    writer.write(path)


def rewrite_page(path, page, change):
    with editing(path) as writer:
        old, stream = writer.pages[page].get_contents().get_data(), DecodedStreamObject()
        stream.set_data(change(old))
        assert stream.get_data() != old
        writer.pages[page][NameObject("/Contents")] = writer._add_object(stream)


def set_digits(path, digits, page=0):
    """Reprint rolls of one digit. `digits` maps their places on the page to the new text."""

    def change(content):
        for place, match in reversed(list(enumerate(_SINGLE_DIGIT.finditer(content)))):
            if place in digits:
                new = str(digits[place]).encode()
                content = content[: match.start()] + new + content[match.end() :]
        return content

    rewrite_page(path, page, change)


def drop_page(path, page):
    with editing(path) as writer:
        writer.remove_page(page)


def set_record(path, record):
    """Replace the attachment or, with None, lose it."""
    with editing(path) as writer:
        del writer.root_object["/Names"]
        if record is not None:
            writer.add_attachment("mod7sheets.json", json.dumps(record).encode())
