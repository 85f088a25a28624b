"""Reading PDFs back by position, with pdfminer and pypdf. It shares no code with the package."""

import io
import json
import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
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
            Rule(w - r.right, h - r.bottom, w - r.left, h - r.top, r.weight) for r in self.rules
        ]
        return Area(w, h, words, rules)

    @cached_property
    def footer_rules(self):
        heavy = [r for r in self.rules if 0.7 < r.weight <= 1 and r.right - r.left > 50]
        heavy = [
            rule for rule in heavy if abs(rule.top - self.height / 2) > 0.1
        ]  # not a booklet's cut
        return sorted(heavy, key=lambda rule: (round(rule.top), rule.left))

    @cached_property
    def panels(self):
        """The upright ones. Each ends with its page number, 'n of m'."""
        panels = []
        for rule in self.footer_rules:
            across = [
                w for w in self.words if rule.left - 1 <= w.left <= rule.right and not w.upside_down
            ]
            lines = Area(0, 0, across, []).lines
            ends = [
                line[-1].y + 1
                for line in lines
                if re.search(r"\d (of|von|sur|de) \d+$", _joined(line))
            ]
            top = max((y for y in ends if y < rule.top), default=0)
            bottom = min((y for y in ends if y > rule.top), default=0)
            words = [word for word in across if top < word.y < bottom]
            top = min((word.y for word in words), default=top)
            rules = [
                r
                for r in self.rules
                if rule.left <= r.left <= rule.right and top < r.top < rule.top
            ]
            if bottom and any(word.y < rule.top for word in words):
                panels.append(Area(0, 0, words, [rule, *(r for r in rules if r.weight > 1)]))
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
        inside = [w for w in self.words if a.y < w.y < self.footer_rules[0].top]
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
        return sorted(rule for rule in self.rules if rule.weight == 2)

    @property
    def bands(self):
        """Each band's heading and rolls. On a shared panel, a thick rule heads each."""
        heads = sorted(rule for rule in self.rules if 1 < rule.weight < 2)
        if not heads:
            return [(self.text.splitlines()[0], self.rolls())]
        above = [
            w for w in self.words if heads[0].top - 2.4 * self.letters[0].size < w.y < heads[0].top
        ]
        titles = [
            " ".join(w.text for w in above if head.left - 1 < w.left < head.right) for head in heads
        ]
        rolls = [self.rolls(head.left, head.right) for head in heads]
        return list(zip(titles, rolls, strict=True))

    @cached_property
    def strip_lines(self):
        """For each numbered line of a strip, the words of its rolls."""
        lines = []
        for number, *words in self.lines:
            is_next = words and number.text == str(len(lines) + 1)
            if is_next and number.size < words[0].size and number.y < self.footer_rules[0].top:
                lines.append(words)
        return lines

    @property
    def tables(self):
        """On a page of tables: by its heading, the lines under each thick rule, as words."""
        heads = sorted((r for r in self.rules if 1 < r.weight < 2), key=lambda r: (r.top, r.left))
        found = {}
        for head in heads:
            lines = Area(
                0, 0, [w for w in self.words if head.left - 1 < w.left < head.right], []
            ).lines
            title = [line for line in lines if line[0].y < head.top][-1]
            end = min(r.top for r in [*heads, *self.footer_rules] if r.top > head.top)
            own = [line for line in lines if head.top < line[0].y < end]
            found[_joined(title)] = [line for line in own if line[0].size == own[0][0].size]
        return found

    def footer(self, label):
        """The cells of the footer's row with this label."""
        (rule,) = self.footer_rules
        below = Area(0, 0, [w for w in self.words if w.y > rule.top], []).text.splitlines()
        return next((row[len(label) :].split() for row in below if row.startswith(label)), None)

    def faults(self):
        """All that is within half an inch of an edge, and all text that meets text or a rule."""
        boxes = []
        for w in self.words:
            up, down = (0.2, 0.73) if w.upside_down else (0.73, 0.2)
            boxes.append((w.y - up * w.size, w.y + down * w.size, w.left, w.right, w))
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
        xs, ys = zip(*(apply_matrix_pt(self.ctm, point) for _, *point in path), strict=True)
        top, bottom = self.page.height - max(ys), self.page.height - min(ys)
        self.page.rules.append(Rule(min(xs), top, max(xs), bottom, state.linewidth))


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
        (stamped,) = re.findall(ID, panel.text)
        for place, (_, rolls) in enumerate(panel.bands):
            found[stamped, place] += rolls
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
