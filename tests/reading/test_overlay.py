"""Forgeries and honest copies, made with ordinary PDF tools, in every kind of layout."""

import random
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from pypdf import Transformation
from pypdf.constants import AnnotationFlag
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject, TextStringObject
from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader

from mod7sheets import verify_file

import reader
import tamper
from packing import pairs

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[1] / "data"
LAYOUTS = {
    "plain": "--dice d20 --rolls 120",
    "game": "--game dnd --template dense",
    "words": "--game solo",
    "cards": "--dice cards --template large-print --rolls 52",
    "scripts": "--dice d{כן,לא,是,हाँ} --rolls 60",
    "blind": "--dice d20 --blind --rolls 12",
    "pocket": "--dice d20 --dice 4dF --template pocket --together --rolls 400",
    "booklet": "--game starforged --template booklet",
    "strips": "--game mod7 --template strips",
}
FROZEN = {
    "format 1": ("format-1/d20", "Ann.pdf"),
    "format 2": ("format-2/pack.zip", "Ann.pdf"),
    "format 3": ("format-3/pack.zip", "Ann.pdf"),
    "format 4": ("format-4/pack.zip", "Cy-Park.pdf"),
}
COLOURS = "#FF4F5F", "#7CC868", "#69B0F1", "#FFFF98", "#FFFFF0", "#D3D3D3", "#000000"


@pytest.fixture
def deal(run, tools):
    """Make the pack `table` and a player's copy `ann.pdf`, and give its first page."""

    def deal(layout):
        pack, name = FROZEN.get(layout, ("", "Ann.pdf"))
        if pack.endswith(".zip"):
            shutil.unpack_archive(DATA / pack, "table")
        elif pack:
            shutil.copytree(DATA / pack, "table")
        else:
            run(f"pack --player Ann --player Zoë --seed s {LAYOUTS[layout]} -o table")
        shutil.copy(f"table/{name}", "ann.pdf")
        return reader.pages("ann.pdf")[0]

    return deal


def rolls_on(page):
    return [word for panel in page.panels for word in panel.roll_words]


def roll(page):
    return rolls_on(page)[3]


def name_on(page):
    return next(word for word in page.words if word.text in ("Ann", "Cy") and not word.upside_down)


def box_of(page, word):
    y = page.height - word.y
    return word.left - 0.5, y - 0.2 * word.size, word.right + 0.5, y + 0.8 * word.size


def paint(page, word, text, fill):
    def draw(canvas):
        left, bottom, right, top = box_of(page, word)
        if fill:
            canvas.setFillColor(HexColor(fill))
            canvas.rect(left, bottom, right - left, top - bottom, stroke=0, fill=1)
        canvas.setFillGray(0)
        canvas.setFontSize(word.size)
        canvas.drawString(word.left, page.height - word.y, text)

    tamper.overlay("ann.pdf", draw)


def annotate(kind, box, colour):
    def numbers(values):
        return ArrayObject(map(FloatObject, values))

    left, bottom, right, top = box
    entries = {
        "/QuadPoints": numbers([left, top, right, top, left, bottom, right, bottom]),
        "/InkList": ArrayObject([numbers(box)]),
        "/L": numbers(box),
        "/Rect": numbers(box),
        "/C": numbers(HexColor(colour).rgb()),
        "/Subtype": NameObject(kind),
        "/Contents": TextStringObject("7"),
    }
    with tamper.editing("ann.pdf") as writer:
        writer.add_annotation(0, DictionaryObject({NameObject(k): v for k, v in entries.items()}))


def paste_picture(page, picture, left, bottom, right, top):
    image = ImageReader(picture)
    tamper.overlay(
        "ann.pdf", lambda canvas: canvas.drawImage(image, left, bottom, right - left, top - bottom)
    )


def paste_other_rolls(page):
    """A cream picture of the page's own grid, from a row further down."""
    picture = pypdfium2.PdfDocument("ann.pdf")[0].render(3).to_pil().convert("RGB")
    picture = Image.merge("RGB", [band.point(lambda v: v * 0.93) for band in picture.split()])
    first, second, *_, last = [w for w in rolls_on(page) if abs(w.centre - roll(page).centre) < 2][
        :5
    ]
    step = second.y - first.y
    left, top, right, bottom = first.left - 4, first.y - first.size, first.right + 4, last.y - step
    part = picture.crop([3 * side for side in (left, top + step, right, bottom + step)])
    paste_picture(page, part, left, page.height - bottom, right, page.height - top)


def white_pen(page):
    def draw(canvas):
        canvas.setStrokeGray(1)
        canvas.setLineWidth(4)
        canvas.line(*box_of(page, roll(page)))

    tamper.overlay("ann.pdf", draw)


def patch_on_paper_only(page):
    def patch(canvas):
        canvas.setFillGray(1)
        canvas.rect(0, 0, 1, 1, stroke=0, fill=1)

    flags = AnnotationFlag.PRINT + AnnotationFlag.NO_VIEW
    tamper.add_stamp("ann.pdf", box_of(page, roll(page)), patch, flags)


def crop(page):
    with tamper.editing("ann.pdf") as writer:
        writer.pages[0].cropbox.left = roll(page).right


FORGERIES = {
    "white box": lambda p: paint(p, roll(p), "", "#FFFFFF"),
    "white pen": white_pen,
    "white line": lambda p: annotate("/Line", box_of(p, roll(p)), "#FFFFFF"),
    "on paper only": patch_on_paper_only,
    "cropped": crop,
    "typed on yellow": lambda p: paint(p, roll(p), "20", "#FFFF98"),
    "typed against": lambda p: paint(p, roll(p)._replace(left=roll(p).right), "0", None),
    "text box": lambda p: tamper.annotate("ann.pdf", box_of(p, roll(p)), "20", "eeeebb"),
    "form field": lambda p: tamper.add_field("ann.pdf", box_of(p, roll(p)), "20"),
    "other rolls": paste_other_rolls,
    "another name": lambda p: paint(p, name_on(p), "Bo", "#FFF8E0"),
}


@pytest.mark.parametrize(("layout", "forgery"), pairs([*LAYOUTS, *FROZEN], FORGERIES, each=2))
def test_a_forgery_is_caught(deal, layout, forgery):
    FORGERIES[forgery](deal(layout))
    differences = verify_file("ann.pdf", manifest="table").differences
    assert {(one.file, one.page) for one in differences} == {("ann.pdf", 1)}


def scribble(page):
    choose = random.Random(page.text)

    def draw(canvas):
        for word in choose.choices(rolls_on(page), k=30):
            left, bottom, right, top = box = box_of(page, word)
            canvas.setStrokeColor(HexColor(choose.choice(COLOURS)), alpha=choose.choice([1, 0.4]))
            canvas.setFillColor(HexColor(choose.choice(COLOURS)))
            canvas.setLineWidth(choose.uniform(0.3, 6))
            mark = choose.choice(["stroke", "ring", "blot", "X", "ok", "--"])
            if mark == "stroke":
                canvas.line(*box)
            elif mark == "ring":
                canvas.circle(word.centre, (bottom + top) / 2, 0.6 * word.size)
            elif mark == "blot":
                canvas.rect(left, bottom, right - left, top - bottom, stroke=0, fill=1)
            else:
                canvas.drawString(left, bottom + 2, mark)
        canvas.drawString(2, 12, "HP 7")

    tamper.overlay("ann.pdf", draw)


def annotate_in_every_way(page):
    kinds = "Highlight", "StrikeOut", "Underline", "Ink", "Line", "Square", "Circle", "Text"
    for kind, word, colour in zip(kinds, rolls_on(page), COLOURS * 2, strict=False):
        annotate(f"/{kind}", box_of(page, word), colour)
    tamper.annotate("ann.pdf", box_of(page, rolls_on(page)[-1]), "X", "ffff98")


def saved_by(command):
    def save(page):
        Path("ann.pdf").rename("old.pdf")
        subprocess.run(command.split(), check=True)

    return save


def scale_and_turn(page):
    with tamper.editing("ann.pdf") as writer:
        writer.pages[0].add_transformation(Transformation().scale(0.7, 0.75).translate(20, 30))
        writer.pages[0].rotate(90).transfer_rotation_to_content()
        writer.pages[0].rotate(180)


GHOSTSCRIPT = "gs -q -sDEVICE=pdfwrite -o ann.pdf"
HONEST = {
    "qpdf": saved_by("qpdf old.pdf --rotate=90 ann.pdf"),
    "Ghostscript": saved_by(f"{GHOSTSCRIPT} old.pdf"),
    "fitted to A5": saved_by(f"{GHOSTSCRIPT} -sPAPERSIZE=a5 -dFIXEDMEDIA -dPDFFitPage old.pdf"),
    "Cairo": saved_by("pdftocairo -pdf old.pdf ann.pdf"),
    "scaled and turned": scale_and_turn,
    "scribbled": scribble,
    "annotated": annotate_in_every_way,
    "flattened": lambda p: (annotate_in_every_way(p), HONEST["Cairo"](p)),
    "picture beside": lambda p: paste_picture(p, Image.effect_noise((20, 20), 90), 2, 2, 22, 22),
}


@pytest.mark.parametrize(("layout", "copy"), pairs([*LAYOUTS, *FROZEN], HONEST))
def test_an_honest_copy_is_not_accused(deal, layout, copy):
    HONEST[copy](deal(layout))
    assert verify_file("ann.pdf", manifest="table").differences == ()


@pytest.mark.parametrize(
    ("layout", "old", "typed"),
    [("words", "no", "yes"), ("cards", "Q♦", "A"), ("pocket", "−2", "+")],
)
def test_a_face_or_a_part_of_one_that_is_typed_on_a_roll_is_caught(deal, layout, old, typed):
    page = deal(layout)
    paint(page, next(word for word in rolls_on(page) if word.text == old), typed, "#FFFF98")
    (difference,) = verify_file("ann.pdf", manifest="table").differences
    assert "typed on" in difference.problem


def test_an_8_that_is_whited_out_into_a_3_is_caught_and_its_place_is_given(deal):
    page = deal("plain")
    eight = next(word for word in rolls_on(page) if word.text == "8")
    paint(page, eight._replace(right=eight.left + 1.5), "", "#FFFFFF")
    (difference,) = verify_file("ann.pdf").differences
    x, y = (round(side * 25.4 / 72) for side in (eight.left, eight.y))
    assert str(difference) == (
        f"ann.pdf, Ann, page 1: the '8' that is {x} mm from the left and {y} mm from the top is "
        "whited out or replaced"
    )


def test_the_picture_has_a_pen_in_blue_lost_print_in_red_and_a_ring_round_that(deal, run):
    page = deal("plain")
    struck, lost, kept = rolls_on(page)[0], rolls_on(page)[20], rolls_on(page)[30]
    paint(page, lost, "", "#FFFFFF")
    tamper.overlay("ann.pdf", lambda canvas: canvas.line(*box_of(page, struck)))
    run("verify ann.pdf --manifest table --picture look.pdf", code=1)
    (image,) = reader.document("look.pdf").pages[0].images
    picture = image.image.convert("RGB")

    def colours(word):
        left, right, top = word.left, word.right, word.y - 0.8 * word.size
        part = picture.crop([3 * side for side in (left, top, right, word.y + 1)])
        return {colour for _, colour in part.getcolors()} - {(255, 255, 255)}

    black, blue, red = (0, 0, 0), (0, 0x66, 0xE0), (0xE0, 0, 0)
    assert colours(kept) == {black} and {black, blue} <= colours(struck)
    assert red in colours(lost)
    assert red in colours(lost._replace(left=lost.left - 8, right=lost.left - 1))
    assert "ann.pdf, page 1" in reader.text("look.pdf")
