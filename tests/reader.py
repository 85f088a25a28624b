"""Reading PDFs back by position, with pdfminer and pypdf. It shares no code with the package."""

import io
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pypdf
from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import apply_matrix_pt


class Word(NamedTuple):
    left: float
    right: float
    y: float  # the baseline, from the top of the page
    size: float
    text: str


class Rule(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    weight: float


@dataclass
class Area:
    """A page, or one card of it."""

    width: float
    height: float
    words: list
    rules: list

    @property
    def lines(self):
        lines = defaultdict(list)
        for word in sorted(self.words):
            lines[round(word.y, 1)].append(word)
        return [lines[y] for y in sorted(lines)]

    @property
    def text(self):
        return "\n".join(" ".join(word.text for word in line) for line in self.lines)

    @property
    def footer_rules(self):
        heavy = [rule for rule in self.rules if rule.weight > 0.5 and rule.right - rule.left > 50]
        return sorted(heavy, key=lambda rule: (round(rule.top), rule.left))

    @property
    def panels(self):
        panels = []
        for rule in self.footer_rules:
            across = [w for w in self.words if rule.left - 1 <= w.left <= rule.right]
            ends = [w.y + 1 for w in across if re.fullmatch(r"\w{4}-\w{4}-\w{4}", w.text)]
            top = max((y for y in ends if y < rule.top), default=0)
            bottom = min(y for y in ends if y > rule.top)
            panels.append(Area(0, 0, [w for w in across if top < w.y < bottom], [rule]))
        return panels

    @property
    def roll_words(self):
        """The numbers between the letters and the footer, less the smaller row numbers."""
        a = next(line[0] for line in self.lines if all(w.text.isupper() for w in line))
        inside = [w for w in self.words if a.y < w.y < self.footer_rules[0].top]
        return [w for w in inside if w.size != a.size]

    def rolls(self, cells=1):
        """Down each column, or down each block of `cells` columns a line at a time."""
        words, column, edge = [], -1, -99
        for word in sorted(self.roll_words, key=lambda word: word.right):
            column, edge = column + (word.right - edge > 1), word.right
            words.append((column // cells, round(word.y), column, int(word.text)))
        return [roll for *_, roll in sorted(words)]

    def footer(self, label):
        """The cells of the footer's row with this label."""
        (rule,) = self.footer_rules
        below = Area(0, 0, [w for w in self.words if w.y > rule.top], []).text.splitlines()
        return next((row[len(label) :].split() for row in below if row.startswith(label)), None)

    def faults(self):
        """All that is within half an inch of an edge, and all text that meets text or a rule."""
        boxes = [(w.y - 0.73 * w.size, w.y + 0.2 * w.size, w.left, w.right, w) for w in self.words]
        boxes += [(r.top, r.bottom, r.left, r.right, r) for r in self.rules]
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
        words, word = self.page.words, Word(left, left + advance * scale, y, size * scale, text)
        if text.isspace():
            return advance
        if words and words[-1].y == y and abs(words[-1].right - left) < 0.05:
            last = words.pop()
            word = last._replace(right=word.right, text=last.text + text)
        words.append(word)
        return advance

    def paint_path(self, state, stroke, fill, even_odd, path):
        xs, ys = zip(*(apply_matrix_pt(self.ctm, point) for _, *point in path), strict=True)
        top, bottom = self.page.height - max(ys), self.page.height - min(ys)
        self.page.rules.append(Rule(min(xs), top, max(xs), bottom, state.linewidth))


def _bytes(pdf):
    return io.BytesIO(pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes())


def pages(pdf, only=None):
    manager, found = PDFResourceManager(), []
    device = _Device(manager)
    for page in PDFPage.get_pages(_bytes(pdf), only):
        PDFPageInterpreter(manager, device).process_page(page)
        found.append(device.page)
    return found


def panels(pdf):
    return [panel for page in pages(pdf) for panel in page.panels]


def rolls(pdf, cells=1):
    return [roll for panel in panels(pdf) for roll in panel.rolls(cells)]


def text(pdf):
    return "\n".join(page.text for page in pages(pdf))


def ids(pdf):
    return list(dict.fromkeys(re.findall(r"\b\w{4}-\w{4}-\w{4}\b", text(pdf))))


def text_rolls(path):
    """The rolls of a .txt sheet."""
    lines = re.findall(r"^\d+: (.*)$", Path(path).read_text("utf-8"), re.MULTILINE)
    return [int(roll) for line in lines for roll in re.findall(r"-?\d+", line)]


def document(pdf):
    return pypdf.PdfReader(_bytes(pdf))


def record(pdf):
    return json.loads(document(pdf).attachments["mod7sheets.json"][0])


def everything(pdf):
    """All the bytes in a PDF, with its streams unpacked."""
    reader = document(pdf)
    objects = map(reader.get_object, range(1, reader.trailer["/Size"]))
    streams = [item.get_data() for item in objects if isinstance(item, pypdf.generic.StreamObject)]
    return b"".join([_bytes(pdf).read(), *streams, text(pdf).encode()])
