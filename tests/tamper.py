"""Changing a finished PDF, as a cheat or a careless program would."""

import io
import json
import re
import subprocess
import zlib
from contextlib import contextmanager
from pathlib import Path

from pypdf import PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    TextStringObject,
)
from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas

import reader

_SINGLE_DIGIT = re.compile(rb"(?<=\()\d(?=\)')")


@contextmanager
def editing(path):
    writer = PdfWriter(clone_from=reader.document(path))
    yield writer
    writer.write(path)


def rewrite_page(path, page, change):
    """Replace the bytes that draw a page with `change(bytes)`, which must differ."""
    with editing(path) as writer:
        old = writer.pages[page].get_contents().get_data()
        stream = DecodedStreamObject()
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


def set_first_digit_in_place(path, digit):
    """Reprint one roll as a hex editor would, with no PDF program to leave its traces.

    The stream is padded to its old length, so every other byte stays where it was.
    """
    data = Path(path).read_bytes()
    for stream in re.finditer(rb"/Length (\d+)[^>]*>>\s*stream\r?\n", data):
        start = stream.end()
        length = int(stream[1])
        content = zlib.decompress(data[start : start + length])
        if b"/R0(" in content:  # A page has its record with it.
            changed = _SINGLE_DIGIT.sub(str(digit).encode(), content, count=1)
            packed = zlib.compress(changed, 9)
            assert changed != content
            assert len(packed) <= length
            Path(path).write_bytes(data[:start] + packed.ljust(length) + data[start + length :])
            return
    raise AssertionError(f"{path} has no page with a record")


def drop_page(path, page):
    with editing(path) as writer:
        writer.remove_page(page)


def set_record(path, change, page=0):
    """Let `change` alter a page's record."""

    def rewrite(content):
        old = re.search(rb"/R0\((.*)\)\n>>BDC", content)[1]
        record = json.loads(old)
        change(record)
        return content.replace(old, json.dumps(record).encode())

    rewrite_page(path, page, rewrite)


def lose_records(path):
    for page in range(len(reader.document(path).pages)):
        rewrite_page(path, page, lambda content: content.replace(b"/R0(", b"/X0("))


def annotate(path, box, text, fill=None, page=0):
    """Add a text box as a viewer does that leaves the drawing of it to the next viewer."""
    with editing(path) as writer:
        writer.add_annotation(
            page, FreeText(text=text, rect=box, background_color=fill, border_color=None)
        )


def drawn(size, draw):
    """A page with whatever `draw(canvas)` puts on it."""
    canvas = Canvas(file := io.BytesIO(), size)
    draw(canvas)
    canvas.save()
    return file.getvalue()


def overlay(path, draw, page=0):
    """Flatten something into a page, with qpdf."""
    size = reader.document(path).pages[page].mediabox[2:]
    Path("overlay.pdf").write_bytes(drawn(size, draw))
    command = [
        "qpdf",
        path,
        "--overlay",
        "overlay.pdf",
        f"--to={page + 1}",
        "--",
        "--replace-input",
    ]
    subprocess.run(command, check=True)


def add_field(path, box, text):
    """Put a white form field with this text on the first page."""

    def field(canvas):
        x, y, right, top = box
        canvas.acroForm.textfield(
            text,
            x=x,
            y=y,
            width=right - x,
            height=top - y,
            fillColor=white,
            borderWidth=0,
            fontSize=8,
        )
        canvas.showPage()

    form = reader.document(drawn((900, 900), field))
    with editing(path) as writer:
        (widget,) = (
            one.get_object().clone(writer, ignore_fields=["/P"]) for one in form.pages[0]["/Annots"]
        )
        writer.add_annotation(0, widget)


def add_stamp(path, box, draw, flags, kind="/Stamp"):
    """An annotation that shows what `draw(canvas)` puts in a square of side 1."""
    look = reader.document(drawn((1, 1), draw)).pages[0]
    with editing(path) as writer:
        form = DecodedStreamObject()
        form.set_data(look.get_contents().get_data())
        form[NameObject("/Subtype")] = NameObject("/Form")
        form[NameObject("/BBox")] = look.mediabox
        form[NameObject("/Resources")] = look["/Resources"].clone(writer)
        stamp = writer.add_annotation(0, {"/Subtype": kind, "/Rect": list(box), "/F": flags})
        stamp[NameObject("/AP")] = DictionaryObject({NameObject("/N"): writer._add_object(form)})


LAYER_THAT_IS_OFF = object()  # a value for an annotation's key OC


def pdf_object(value, writer):
    """A Python value as pypdf holds it. A text that begins with a slash is a name."""
    if value is LAYER_THAT_IS_OFF:
        return new_layer(writer)
    if isinstance(value, dict):
        entries = {NameObject(f"/{key}"): pdf_object(one, writer) for key, one in value.items()}
        return DictionaryObject(entries)
    if isinstance(value, list | tuple):
        return ArrayObject(pdf_object(one, writer) for one in value)
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    if isinstance(value, int):
        return NumberObject(int(value))
    return FloatObject(value) if isinstance(value, float) else value


def add_annotation(path, **entries):
    """Put an annotation with just these entries on the first page."""
    with editing(path) as writer:
        writer.add_annotation(0, pdf_object(entries, writer))


def new_layer(writer, is_on=False, is_printed=False):
    layer = {"Type": "/OCG", "Name": "Layer"}
    if is_printed:
        layer["Usage"] = {"Print": {"PrintState": "/ON"}}
    reference = writer._add_object(pdf_object(layer, writer))
    settings = {"ON" if is_on else "OFF": [reference]}
    if is_printed:
        settings["AS"] = [{"Event": "/Print", "OCGs": [reference], "Category": ["/Print"]}]
    properties = pdf_object({"OCGs": [reference], "D": settings}, writer)
    writer.root_object[NameObject("/OCProperties")] = properties
    return reference


def add_white_layer(path, box, is_on=False, is_printed=False):
    """Draw a white box on the first page, in a layer that can be switched off."""
    with editing(path) as writer:
        properties = writer.pages[0]["/Resources"]["/Properties"]
        properties[NameObject("/Layer")] = new_layer(writer, is_on, is_printed)
    left, bottom, right, top = box
    white = f" /OC /Layer BDC 1 g {left} {bottom} {right - left} {top - bottom} re f EMC"
    rewrite_page(path, 0, lambda content: content + white.encode())
