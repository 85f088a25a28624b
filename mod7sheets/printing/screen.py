"""Screen sheets: one small web page that shows the rolls one at a time.

A person has one button for each kind of roll, which runs on from one of their sheets to the next.
Each roll is in a <details> element, which can be opened even where no script runs. The script
takes the rolls from there. They are in attributes, so that a preview of the text shows none.
"""

import base64
import hashlib
from collections.abc import Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template

from ..dice.distribution import Dice, is_one_die, single_dice
from ..sheets.sheet import Sheet
from . import wording
from .layout.cells import first_is_set_apart
from .layout.pagination import heading
from .layout.panel import band_spec
from .shapes import shapes_of

MOST_AT_ONCE = 20  # dice
LARGEST_ADDED = 12  # sides; two d20 or d100 are for choosing between, and their total misleads

_ASSETS = Path(__file__).parent / "screen_assets"


def render_screen(sheets: Sequence[Sheet]) -> bytes:
    script = (_ASSETS / "sheet.js").read_text("utf-8")
    words = sheets[0].style.words
    headings = list(dict.fromkeys(map(heading, sheets)))
    by_kind: dict[object, list[Sheet]] = {}
    for sheet in sheets:
        by_kind.setdefault((sheet.person, band_spec(sheet)), []).append(sheet)
    sections = [_section(own, shows_name=len(headings) > 1) for own in by_kind.values()]
    notes = [
        wording.rule(style, list(dict.fromkeys(map(band_spec, own))), is_on_paper=False)
        for style, own in groupby(sheets, lambda sheet: sheet.style)
    ]
    page = Template((_ASSETS / "sheet.html").read_text("utf-8")).substitute(
        {key.removeprefix("screen."): escape(text) for key, text in words.items()},
        language=escape(words["words.language"]),
        new_shuffle=escape(words["words.new_shuffle"]),
        title=escape(wording.document_title(headings)),
        sections="".join(sections),
        notes="".join(f"<p>{escape(note)}</p>" for note in dict.fromkeys(notes) if note),
        style=(_ASSETS / "sheet.css").read_text("utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode()


def _section(sheets: Sequence[Sheet], shows_name: bool) -> str:
    """Return the HTML for all of one person's sheets of one kind of roll."""
    first = sheets[0]
    dice = first.dice
    words = {key: escape(text) for key, text in first.style.words.items()}
    name = _name(first, shows_name)
    amounts = "".join(f"<option value={n}>{n} ×" for n in range(1, MOST_AT_ONCE + 1))
    menu = f'<select aria-label="{words["screen.how_many"]}">{amounts}</select>'
    how_many = menu if _is_single_die(first) else ""
    if first.blind:
        letters = "".join(f"<button>{wording.letters(n)}</button>" for n in range(first.cells))
        controls = f"""<div class=take><span class=scripted>{how_many}</span><h2>{name}</h2></div>
<div class="letters scripted" role=group aria-label="{words["screen.pick"]}">{letters}</div>"""
    else:
        controls = f"""<h2 class=unscripted>{name}</h2>
<div class="take scripted">{how_many}
<button class=next title="{words["screen.next"]}">{name}</button></div>"""
    shuffle = f'<button class="shuffle scripted">{words["screen.shuffle"]}</button>'
    is_wide = first.blind or dice.has_long_faces or len(dice.parts) > 3
    total = sum(sheet.length for sheet in sheets)
    about = "".join(f"<p class=about>{_about(sheet)}</p>" for sheet in sheets)
    return f"""
<section{" class=wide" if is_wide else ""} data-deck="{dice.deck_size}"
 {"data-adds-up" if _adds_up(first) else ""} {"data-is-number" if dice.is_number else ""}>
{controls}
<p class="roll scripted" role=status></p>
{shuffle if dice.deck_size else ""}
<button class="undo scripted" hidden>{words["screen.undo"]}</button>
<div class=covered>{_covered_rolls(sheets)}{about}</div>
<details class="more scripted"><summary>{words["screen.left"]}: <span class=left></span></summary>
<form><label>{words["screen.skip"]} <input type=number required max={total}></label>
<button>{words["screen.go"]}</button></form>
{about}
</details>
</section>"""


def _name(sheet: Sheet, shows_name: bool) -> str:
    """Return the dice or their label and, in small type, whatever tells them from the others."""
    name, details = wording.band_heading(sheet.style, band_spec(sheet))
    about = " · ".join(filter(None, [details, str(sheet.person) if shows_name else ""]))
    return f"{_shapes(sheet.dice)}{escape(name)} <small>{escape(about)}</small>"


def _shapes(dice: Dice) -> str:
    """Return the shapes of the dice as small pictures, which screen readers pass over."""
    pictures = []
    for shape in shapes_of(dice):
        lines = [(*shape.outline, shape.outline[0]), *shape.edges]
        path = "".join("M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in line) for line in lines)
        pips = "".join(f'<circle cx="{x}" cy="{y}" r=".07"/>' for x, y in shape.pips)
        pictures.append(
            f'<svg viewBox="-.05 -.05 1.1 1.1" aria-hidden="true"><path d="{path}"/>{pips}</svg>'
        )
    return "".join(pictures)


def _about(sheet: Sheet) -> str:
    words = sheet.style.words
    source = wording.provenance(words, sheet.source, sheet.date.isoformat())
    return escape(f"{source} · {words['words.sheet']} {sheet.id}")


def _is_single_die(sheet: Sheet) -> bool:
    """Return whether a sheet has one die with numbers or signs, of which several may be taken."""
    dice = sheet.dice
    has_signs = bool(dice.words) and not (dice.deck_size or sheet.is_random_table)
    return has_signs or is_one_die(dice)


def _adds_up(sheet: Sheet) -> bool:
    dice, game = sheet.dice, sheet.style.game
    is_small = all(len(die.faces) <= LARGEST_ADDED for die in single_dice(dice))
    return is_one_die(dice) and is_small and (not game or game.totals)


def _covered_rolls(sheets: Sequence[Sheet]) -> str:
    """Return the HTML of the rolls.

    Each sheet's first names it, for the browser to keep its place.
    """
    lines: list[str] = []
    for sheet in sheets:
        letters = [f" data-letter={wording.letters(n)}" for n in range(sheet.cells)]
        faces = (_face(sheet.dice, roll) for roll in sheet.numbers)
        for index in range(sheet.length):
            cells = [
                f'<b{letter} data-face="{escape(next(faces))}"></b>'
                for letter in (letters if sheet.blind else [""])
            ]
            start = "" if index else f' data-sheet="{sheet.id} {sheet.number}"'
            lines.append(
                f"<details{start}><summary>{len(lines) + 1}</summary>{''.join(cells)}</details>"
            )
    return "".join(lines)


def _face(dice: Dice, roll: int) -> str:
    """Return a roll as text. A die that is bold on paper stands in brackets: [6] 8 3."""
    if not first_is_set_apart(dice):
        return dice.face(roll)
    first, *others = (
        part.face(one) for part, one in zip(dice.parts, dice.part_results(roll), strict=True)
    )
    return " ".join([f"[{first}]", *others])
