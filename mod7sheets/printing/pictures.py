"""Pictures of pages, as a PNG or in a PDF. Pillow would do this, but a browser has no Pillow."""

import datetime
import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from .fonts.loading import load_fonts
from .layout.marks import Point, Text
from .pdf.canvas import new_document

GREYS = bytes(grey for grey in range(256) for _ in "rgb")
_CAPTION = Text(x=18, y=16, text="", size=8)


class Picture(NamedTuple):
    """`rows` are packed as in a PNG, with one byte for each pixel: its place in the `palette`."""

    width: int
    height: int
    rows: bytes
    palette: bytes
    paper: Point = (0, 0)
    caption: str = ""


def picture_of(pixels: bytes, width: int, palette: bytes = GREYS, effort: int = 3) -> Picture:
    """Compress rows of pixels. `effort` is zlib's level, and its default suits a thousand pages."""
    # The 0 before each row says that it is not filtered.
    rows = (b"\0" + pixels[start : start + width] for start in range(0, len(pixels), width))
    return Picture(width, len(pixels) // width, zlib.compress(b"".join(rows), effort), palette)


def as_png(picture: Picture) -> bytes:
    header = struct.pack(">IIBB3x", picture.width, picture.height, 8, 3)  # 8 bits, with a palette
    chunks = {b"IHDR": header, b"PLTE": picture.palette, b"IDAT": picture.rows, b"IEND": b""}
    png = b"\x89PNG\r\n\x1a\n"
    for kind, content in chunks.items():
        png += len(content).to_bytes(4) + kind + content + zlib.crc32(kind + content).to_bytes(4)
    return png


def as_pdf(pictures: Sequence[Picture], title: str, date: datetime.date) -> bytes:
    """Return a page for each picture, with its caption in the top margin."""
    with new_document(title, "en", date) as document:
        for picture in pictures:
            with document.page(picture.paper, load_fonts(None), picture.caption) as drawing:
                drawing.cover_with(_image(picture), picture.paper)
                with drawing.at((0, 0)):
                    drawing.draw([_CAPTION._replace(text=picture.caption)])
        return document.finish()


def _image(picture: Picture) -> bytes:
    entries = (
        f"/Type/XObject/Subtype/Image/Width {picture.width}/Height {picture.height}"
        f"/ColorSpace[/Indexed/DeviceRGB {len(picture.palette) // 3 - 1}<{picture.palette.hex()}>]"
        f"/BitsPerComponent 8/Filter/FlateDecode/Length {len(picture.rows)}"
        f"/DecodeParms<</Predictor 15/Columns {picture.width}>>"
    )
    return b"<<%s>>stream\n%s\nendstream" % (entries.encode(), picture.rows)
