"""Fonts as PDF objects: a TrueType font's subset, and Type 3 fonts for suits and shaped lines."""

import zlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from string import ascii_uppercase

from reportlab.pdfbase.ttfonts import TTFont

from ..fonts import bidi, suits
from ..fonts.loading import Fonts

ZLIB_LEVEL = 4  # The next level takes half as long again, to save 3%.
LINE_CODES = bytes(range(33, 256))  # A shaped line's first letter has code 33, its next 34, ...
SUIT_CODES = {suit: bytes([code]) for code, suit in enumerate(suits.SUITS, ord("A"))}

Store = Callable[[bytes], str]  # Puts an object in the file, and gives the reference to it.


def stream(content: bytes, entries: bytes = b"") -> bytes:
    """Return a compressed PDF stream. `entries` are any more that its dictionary needs."""
    packed = zlib.compress(content, ZLIB_LEVEL)
    dictionary = b"<<%s/Filter/FlateDecode/Length %d>>" % (entries, len(packed))
    return b"%sstream\n%s\nendstream" % (dictionary, packed)


def subset_font(font: TTFont, index: int, letters: tuple[int, ...], store: Store) -> bytes:
    """Return the font object for one subset. `letters[code]` is the Unicode number of each letter.

    ReportLab can write this too, but that takes most of the time of each small file in a pack.
    Here the slow parts are cached from one file to the next.
    """
    face = font.face
    font_file, unicode_map, widths = _subset_parts(font, letters)
    # PDF tells the subsets of a font apart by six capitals before its name: AAAAAA, AAAAAB, ...
    name = f"/AAAAA{ascii_uppercase[index % 26]}+{face.name.decode()}"
    descriptor = (
        f"<</Type/FontDescriptor/FontName{name}/Flags 4/ItalicAngle {face.italicAngle:g}"
        f"/FontBBox[{' '.join(f'{side:g}' for side in face.bbox)}]/Ascent {face.ascent:g}"
        f"/Descent {face.descent:g}/CapHeight {face.capHeight:g}/StemV {face.stemV}"
        f"/FontFile2 {store(font_file)}>>"
    )
    return (
        f"<</Type/Font/Subtype/TrueType/BaseFont{name}/FirstChar 0/LastChar {len(letters) - 1}"
        f"/Widths[{widths}]/FontDescriptor {store(descriptor.encode())}"
        f"/ToUnicode {store(unicode_map)}>>"
    ).encode()


@lru_cache(maxsize=16)  # Most files need the same letters.
def _subset_parts(font: TTFont, letters: tuple[int, ...]) -> tuple[bytes, bytes, str]:
    """Return the streams of the cut-down font file and of its Unicode map, and the
    letters' widths.
    """
    font_file = font.face.makeSubset(list(letters))
    used_codes = [(code, chr(letter)) for code, letter in enumerate(letters) if letter != 0]
    widths = " ".join(f"{font.face.charWidths.get(letter, 0):g}" for letter in letters)
    return stream(font_file, b"/Length1 %d" % len(font_file)), _unicode_map(used_codes), widths


def line_font(fonts: Fonts, text: str, bold: bool, store: Store) -> bytes:
    """Return a font for one shaped line, so that it is real text to viewers and to `verify`.

    In a Type 3 font, each glyph is a small drawing. Here there is one glyph for each letter. The
    first draws the whole line. The others are empty, and are there so that their letters can be
    searched for and copied. All have the same width, and together are as wide as the line.
    """
    shaped = fonts.shaped(text, bold)
    letters = bidi.visual(text)[: len(LINE_CODES)]
    codes = LINE_CODES[: len(letters)]
    glyph_width = max(shaped.width // len(letters), 1)
    box = f"-500 -700 {shaped.width + 500} 1400"  # with room for marks above, below and beside

    # The operator d1 declares a glyph's width and box, and f fills an outline.
    whole_line = store(stream(f"{glyph_width} 0 {box} d1 {shaped.outline}f".encode()))
    empty = store(stream(f"{glyph_width} 0 0 0 {glyph_width} 700 d1".encode()))
    unicode_map = store(_unicode_map(zip(codes, letters, strict=True)))

    names = [f"/u{ord(letter):04X}.{index}" for index, letter in enumerate(letters)]
    glyphs = f"{names[0]} {whole_line}"
    for name in names[1:]:
        glyphs += f"{name} {empty}"
    widths = f"{glyph_width} " * len(letters)
    return (
        f"<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[{box}]"
        f"/FirstChar {codes[0]}/LastChar {codes[-1]}/Widths[{widths}]/Resources<<>>"
        f"/Encoding<</Differences[{codes[0]}{''.join(names)}]>>"
        f"/CharProcs<<{glyphs}>>/ToUnicode {unicode_map}>>"
    ).encode()


def suit_font(store: Store) -> bytes:
    """Return a Type 3 font with the four card suits."""
    names = ""
    glyphs = ""
    for suit in suits.SUITS.values():
        drawing = store(stream(f"{suits.WIDTH} 0 {suit.box} d1 {suit.drawing}".encode()))
        names += f"/{suit.name}"
        glyphs += f"/{suit.name} {drawing}"
    codes = [code[0] for code in SUIT_CODES.values()]
    unicode_map = store(_unicode_map(zip(codes, SUIT_CODES, strict=True)))
    return (
        "<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 -20 700 700]"
        f"/FirstChar {codes[0]}/LastChar {codes[-1]}/Widths[{f'{suits.WIDTH} ' * len(codes)}]"
        f"/Resources<<>>/Encoding<</Differences[{codes[0]}{names}]>>"
        f"/CharProcs<<{glyphs}>>/ToUnicode {unicode_map}>>"
    ).encode()


def _unicode_map(letters: Iterable[tuple[int, str]]) -> bytes:
    """Return the stream that tells a viewer which letter each code stands for."""
    entries = "".join(
        f"1 beginbfchar <{code:02x}> <{letter.encode('utf-16-be').hex()}> endbfchar\n"
        for code, letter in letters
    )
    return stream(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
        f"1 begincodespacerange <00> <ff> endcodespacerange\n{entries}"
        "endcmap CMapName currentdict /CMap defineresource pop end end".encode()
    )
