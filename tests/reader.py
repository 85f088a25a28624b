"""Reading PDFs back by position, with pdfminer and pypdf. It shares no code with the package."""

import io
import json
import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

import pypdf
from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import apply_matrix_pt

ID = r"\b\w{4}-\w{4}-\w{4}\b"


def _joined(line):
    return " ".join(word.text for word in line)


def as_roll(face):
    return int(face.replace("−", "-")) if re.fullmatch(r"[-−+]?\d+", face) else face


class Word(NamedTuple):
    left: float
    right: float
    y: float  # the baseline, from the top of the page
    size: float
    text: str
    upside_down: bool = False

    @property
    def centre(self):
        return (self.left + self.right) / 2

    @property
    def number(self):
        return int(self.text.replace("−", "-"))


class Rule(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    weight: float
    kind: str  # line, dotted, frame, bar, dot, or drawing for a die's shape or a chart's line


@dataclass
class Area:
    """A page, or one card of it."""

    width: float
    height: float
    words: list
    rules: list

    @cached_property
    def lines(self):
        lines = []
        for word in sorted(self.words, key=lambda word: word.y):
            if not lines or word.y - lines[-1][0].y > 0.1:
                lines.append([])
            lines[-1].append(word)
        return [sorted(line) for line in lines]

    @cached_property
    def text(self):
        return "\n".join(map(_joined, self.lines))

    @property
    def prose(self):
        """The text on one line. Of a booklet, only its cover's."""
        words = self.words
        if self.width > self.height:
            words = [w for w in words if w.left > 0.75 * self.width and not w.upside_down]
        return " ".join(Area(0, 0, words, []).text.split())

    def turned(self):
        """The page turned by half a circle."""
        w, h = self.width, self.height
        words = [
            Word(w - t.right, w - t.left, h - t.y, t.size, t.text, not t.upside_down)
            for t in self.words
        ]
        rules = [
            r._replace(left=w - r.right, top=h - r.bottom, right=w - r.left, bottom=h - r.top)
            for r in self.rules
        ]
        return Area(w, h, words, rules)

    def paths(self, *kinds):
        return [rule for rule in self.rules if rule.kind in kinds]

    @cached_property
    def footer_top(self):
        """The foot of the frames or, on a blind sheet or an old page, the footer's firm rule."""
        across = [rule for rule in self.paths("line") if rule.right - rule.left > 50]
        firm = [rule for rule in across if 0.7 < rule.weight <= 1]
        return max(rule.bottom for rule in self.paths("frame") or firm or across)

    @cached_property
    def panels(self):
        """The upright ones that have rolls. Dotted lines, for folding or cutting, part them."""
        dotted = self.paths("dotted")
        xs = sorted({0, 9999, *(round(r.left) for r in dotted if r.left == r.right)})
        ys = sorted({0, 9999, *(round(r.top) for r in dotted if r.top == r.bottom)})
        panels = []
        for (top, bottom), (left, right) in product(pairwise(ys), pairwise(xs)):
            words = [w for w in self.words if left < w.left < right and top < w.y < bottom]
            rules = [
                r
                for r in self.rules
                if left + 2 < r.left < right - 2 and top + 2 < r.top < bottom - 2
            ]
            panel = Area(0, 0, words, rules)
            is_cover = self.width > self.height and words and "1." in panel.text.split()
            if words and not words[0].upside_down and not is_cover:
                panels.append(panel)
        return panels

    @cached_property
    def letters(self):
        """A strip has none."""
        for line in self.lines:
            is_short = all(len(word.text) < 3 for word in line)
            if line[0].text == "A" and is_short and _joined(line).isupper():
                return line
        return []

    @cached_property
    def roll_words(self):
        """The numbers between the letters and the footer, less row numbers and headings."""
        if not self.letters:
            return [word for line in self.strip_lines for word in line]
        a = self.letters[0]
        inside = [w for w in self.words if a.y < w.y < self.footer_top]
        size = max(word.size for word in inside)
        return [word for word in inside if word.size == size]

    def rolls(self, left=0, right=9999):
        """Whole numbers as such, and other faces as text."""
        return list(map(as_roll, self.faces(left, right)))

    def faces(self, left=0, right=9999):
        """Down each column or, on a blind sheet, down each block a line at a time."""
        letters, cells = self.letters, defaultdict(list)
        if not letters:  # A strip, of which this reads only one with a single column.
            return list(map(_joined, self.strip_lines))
        is_blind = any(
            word.text in ("Blind", "Blindwürfe", "calls", "letter.") for word in self.words
        )
        blocks = [n for n, letter in enumerate(letters) if letter.text == "A" or not is_blind]
        own = [n for n, letter in enumerate(letters) if left < letter.centre < right]
        for word in sorted(self.roll_words):
            if left < word.centre < right:
                column = min(own, key=lambda n: abs(letters[n].centre - word.centre))
                cells[bisect_right(blocks, column), round(word.y), column].append(word)
        return [_joined(cells[place]) for place in sorted(cells)]

    @property
    def shuffle_lines(self):
        return sorted(rule for rule in self.rules if rule.weight == 2 and rule.kind == "line")

    @property
    def bands(self):
        """Each band's heading and rolls.

        Frames and firm lines part them, or blind rules head them.
        """
        heads = sorted(rule for rule in self.rules if 1 < rule.weight < 2 and rule.kind == "line")
        if heads:
            top = heads[0].top - 2.4 * self.letters[0].size
            spans = [(head.left - 1, head.right) for head in heads]
        else:
            frames = self.paths("frame")
            firm = [r.left for r in self.paths("line") if r.weight == 0.8]
            edges = [
                sorted([f.left, *(x for x in firm if f.left < x < f.right), f.right])
                for f in frames
            ]
            spans = sorted(span for own in edges for span in pairwise(own))
            top = frames[0].top if frames else 0
        if len(spans) < 2 or not self.letters:
            return [(self.text.splitlines()[0], self.rolls())]
        above = [word for word in self.words if top < word.y < self.letters[0].y - 1]
        return [
            (" ".join(w.text for w in above if left < w.centre < right), self.rolls(left, right))
            for left, right in spans
        ]

    @cached_property
    def strip_lines(self):
        """For each numbered line of a strip, the words of its rolls."""
        lines = []
        for number, *words in self.lines:
            is_next = words and number.text == str(len(lines) + 1)
            if is_next and number.size < words[0].size and number.y < self.footer_top:
                lines.append(words)
        return lines

    @property
    def tables(self):
        """On a page of tables: by its heading, the lines in each frame, as words."""
        found = {}
        for frame in self.paths("frame"):
            inside = [
                w
                for w in self.words
                if frame.left < w.left < frame.right and frame.top < w.y < frame.bottom
            ]
            title, *lines = Area(0, 0, inside, []).lines
            found[_joined(title)] = lines
        return found

    def footer(self, label):
        """The cells of the footer's row with this label."""
        below = Area(0, 0, [w for w in self.words if w.y > self.footer_top], []).text.splitlines()
        return next((row[len(label) :].split() for row in below if row.startswith(label)), None)

    def faults(self):
        """All that is within half an inch of an edge, and all text that meets text or a rule."""
        boxes = []
        for w in self.words:
            up, down = (0.2, 0.73) if w.upside_down else (0.73, 0.2)
            boxes.append((w.y - up * w.size, w.y + down * w.size, w.left, w.right, w))
        for r in self.rules:
            if r.kind == "frame":  # Only its four sides can meet anything.
                boxes += [(y, y, r.left, r.right, r) for y in (r.top, r.bottom)]
                boxes += [(r.top, r.bottom, x, x, r) for x in (r.left, r.right)]
            else:
                boxes.append((r.top, r.bottom, r.left, r.right, r))
        faults, open_boxes = [], []
        for box in sorted(boxes, key=lambda box: box[0]):
            top, bottom, left, right, thing = box
            if min(top, left, self.width - right, self.height - bottom) < 36:
                faults.append(thing)
            open_boxes = [other for other in open_boxes if other[1] > top]
            for other in open_boxes:
                if other[2] < right and left < other[3] and Word in (type(thing), type(other[4])):
                    faults.append((thing, other[4]))
            open_boxes.append(box)
        return faults


class _Device(PDFTextDevice):
    def begin_page(self, page, ctm):
        self.page = Area(page.mediabox[2], page.mediabox[3], [], [])

    def render_char(self, matrix, font, size, scaling, rise, cid, *_):
        advance, text = font.char_width(cid) * size, font.to_unichr(cid)
        scale, left, y = matrix[0], matrix[4], self.page.height - matrix[5]
        words, ends = self.page.words, sorted([left, left + advance * scale])
        word = Word(*ends, y, size * abs(scale), text, scale < 0)
        if text.isspace():
            return advance
        last = words[-1] if words else None
        if last and last.y == y and abs((last.left if scale < 0 else last.right) - left) < 0.05:
            ends = min(last.left, word.left), max(last.right, word.right)
            word = Word(*ends, *words.pop()[2:4], last.text + text, scale < 0)
        words.append(word)
        return advance

    def paint_path(self, state, stroke, fill, even_odd, path):
        """Each stretch from one move to the next is a Rule. A bar is a filled one."""
        starts = [index for index, step in enumerate(path) if step[0] == "m"]
        for start, end in pairwise([*starts, len(path)]):
            steps = path[start:end]
            points = [apply_matrix_pt(self.ctm, step[-2:]) for step in steps if len(step) > 1]
            xs, ys = zip(*points, strict=True)
            if fill:
                kind = "bar"
            elif any(step[0] == "c" for step in steps):
                kind = "frame"
            elif state.dash and state.dash[0]:
                kind = "dotted"
            elif state.linecap == 1:
                kind = "dot" if max(xs) - min(xs) < 0.02 and max(ys) == min(ys) else "drawing"
            else:
                kind = "line"
            top, bottom = self.page.height - max(ys), self.page.height - min(ys)
            self.page.rules.append(Rule(min(xs), top, max(xs), bottom, state.linewidth, kind))


def _bytes(pdf):
    return io.BytesIO(pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes())


def pages(pdf, only=None):
    return list(_pages(_bytes(pdf).read(), only and tuple(only)))


@lru_cache(maxsize=4)  # A test often asks several things of one file.
def _pages(pdf, only):
    manager, found = PDFResourceManager(), []
    device = _Device(manager)
    for page in PDFPage.get_pages(_bytes(pdf), only):
        PDFPageInterpreter(manager, device).process_page(page)
        found.append(device.page)
    return found


def panels(pdf):
    """In order of reading. A booklet's are in the order of their page numbers."""
    found = []
    for page in pages(pdf):
        if any(word.upside_down for word in page.words) or page.width > page.height:
            found += sorted(
                page.panels + page.turned().panels, key=lambda p: int(p.text.split()[-3])
            )
        else:
            found += page.panels
    return found


def rolls(pdf):
    return [roll for panel in panels(pdf) for _, rolls in panel.bands for roll in rolls]


def rolls_of_sheets(pdf):
    """A sheet's bands have the same place on panels with the same ID."""
    found = defaultdict(list)
    for panel in panels(pdf):
        stamped = re.findall(ID, panel.text)
        for place, (heading, rolls) in enumerate(panel.bands):
            # The pages of a booklet have no ID, but each sheet there has a heading of its own.
            found[(stamped[0], place) if stamped else heading] += rolls
    return list(found.values())


def text(pdf):
    return "\n".join(page.text for page in pages(pdf))


def ids(pdf):
    return list(dict.fromkeys(re.findall(ID, text(pdf))))


def text_rolls(path):
    """The rolls of a .txt sheet."""
    lines = re.findall(r"^\d+: (.*)$", Path(path).read_text("utf-8"), re.MULTILINE)
    return [int(roll) for line in lines for roll in re.findall(r"-?\d+", line)]


def document(pdf):
    return pypdf.PdfReader(_bytes(pdf))


def records(pdf):
    """The record on each page that has one."""
    found = []
    for page in document(pdf).pages:
        content = page.get_contents()
        for operands, operator in content.operations[:2] if content is not None else ():
            if operator == b"BDC" and hasattr(operands[1], "values"):
                found.append(
                    json.loads(b"".join(piece.original_bytes for piece in operands[1].values()))
                )
    return found


def recorded_sheets(pdf):
    sheets = [sheet for record in records(pdf) for sheet in record["sheets"]]
    return [
        s | {"rolls": [*map(int, s["rolls"])]} if isinstance(s["rolls"], str) else s for s in sheets
    ]


def everything(pdf):
    """All the bytes in a PDF, with its streams unpacked."""
    reader = document(pdf)
    objects = map(
        reader.get_object, sorted({n for numbers in reader.xref.values() for n in numbers} - {0})
    )
    streams = [item.get_data() for item in objects if isinstance(item, pypdf.generic.StreamObject)]
    return b"".join([_bytes(pdf).read(), *streams, text(pdf).encode()])
