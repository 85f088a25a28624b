"""Forgeries and honest copies, made with ordinary PDF tools, in every kind of layout."""

import random
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageDraw
from pypdf import Transformation
from pypdf.constants import AnnotationFlag
from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader

from mod7sheets import InputError, verify_file

import reader
import tamper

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
    "format 5": ("format-5/no-gm.zip", "Ann.pdf"),
}
COLOURS = "#FF4F5F", "#7CC868", "#69B0F1", "#FFFF98", "#FFF4D0", "#D3D3D3", "#000000"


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


def annotate(kind, box, colour, **more):
    """Add an annotation with no appearance. `more` has further entries of its dictionary."""
    left, bottom, right, top = box
    tamper.add_annotation(
        "ann.pdf",
        Subtype=kind,
        Rect=box,
        QuadPoints=[left, top, right, top, left, bottom, right, bottom],
        InkList=[box],
        L=box,
        Vertices=[left, bottom, right, bottom, right, top, left, top],
        C=HexColor(colour).rgb(),
        Contents="7",
        **more,
    )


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


def patch_with_outlines(page, grey):
    """A box over a roll, with a 0 on it that is drawn and not typed."""

    def draw(canvas):
        left, bottom, right, top = box_of(page, roll(page))
        canvas.setFillGray(grey / 255)
        canvas.rect(left, bottom, right - left, top - bottom, stroke=0, fill=1)
        canvas.ellipse(left + 1, bottom + 2, right - 1, top - 2)

    tamper.overlay("ann.pdf", draw)


def lay_transparent_picture(page, draw):
    """Cover the page with a picture that has only what `draw(pen, in_pixels)` puts on it."""
    picture = Image.new("RGBA", (round(2 * page.width), round(2 * page.height)))

    def in_pixels(word):
        left, bottom, right, top = box_of(page, word)
        return [2 * side for side in (left, page.height - top, right, page.height - bottom)]

    draw(ImageDraw.Draw(picture), in_pixels)
    image = ImageReader(picture)
    tamper.overlay(
        "ann.pdf", lambda canvas: canvas.drawImage(image, 0, 0, page.width, page.height, "auto")
    )


def patch_in_transparent_picture(page):
    lay_transparent_picture(page, lambda pen, box: pen.rectangle(box(roll(page)), "#EEE4C0"))


def strokes_in_transparent_picture(page):
    def draw(pen, box):
        for word, colour in zip(rolls_on(page), ["blue", "red", "#69B0F1"] * 5, strict=False):
            pen.line(box(word), colour, width=7)

    lay_transparent_picture(page, draw)


def crop(page):
    with tamper.editing("ann.pdf") as writer:
        writer.pages[0].cropbox.left = roll(page).right


FORGERIES = {
    "white box": lambda p: paint(p, roll(p), "", "#FFFFFF"),
    "nearly white box": lambda p: patch_with_outlines(p, grey=247),
    "white pen": white_pen,
    "white polygon": lambda p: annotate("/Polygon", box_of(p, roll(p)), "#000000", IC=[1, 1, 1]),
    "patch in a transparent picture": patch_in_transparent_picture,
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


@pytest.mark.parametrize(
    ("layout", "forgery"),
    [
        ("plain", "white box"),
        ("plain", "nearly white box"),
        ("game", "white pen"),
        ("game", "white polygon"),
        ("words", "patch in a transparent picture"),
        ("words", "white line"),
        ("cards", "on paper only"),
        ("cards", "cropped"),
        ("scripts", "typed on yellow"),
        ("scripts", "typed against"),
        ("blind", "text box"),
        ("blind", "form field"),
        ("pocket", "other rolls"),
        ("pocket", "another name"),
        ("booklet", "white box"),
        ("booklet", "nearly white box"),
        ("strips", "white pen"),
        ("strips", "white polygon"),
        ("format 1", "patch in a transparent picture"),
        ("format 1", "white line"),
        ("format 2", "on paper only"),
        ("format 2", "cropped"),
        ("format 3", "typed on yellow"),
        ("format 3", "typed against"),
        ("format 4", "text box"),
        ("format 4", "form field"),
        ("format 5", "other rolls"),
        ("format 5", "another name"),
    ],
)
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
    "strokes in a transparent picture": strokes_in_transparent_picture,
    "picture beside": lambda p: paste_picture(p, Image.effect_noise((20, 20), 90), 2, 2, 22, 22),
}


@pytest.mark.parametrize(
    ("layout", "copy"),
    [
        ("plain", "qpdf"),
        ("game", "Ghostscript"),
        ("words", "fitted to A5"),
        ("cards", "Cairo"),
        ("scripts", "scaled and turned"),
        ("blind", "scribbled"),
        ("pocket", "annotated"),
        ("booklet", "flattened"),
        ("strips", "strokes in a transparent picture"),
        ("format 1", "picture beside"),
        ("format 2", "qpdf"),
        ("format 3", "Ghostscript"),
        ("format 4", "fitted to A5"),
        ("format 5", "Cairo"),
    ],
)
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
    assert colours(kept) == {black}
    assert {black, blue} <= colours(struck)
    assert red in colours(lost)
    assert red in colours(lost._replace(left=lost.left - 8, right=lost.left - 1))
    assert "ann.pdf, page 1" in reader.text("look.pdf")


def test_a_nearly_white_cover_over_the_whole_page_is_caught(deal):
    page = deal("plain")

    def cover(canvas):
        canvas.setFillGray(247 / 255)
        canvas.rect(0, 0, page.width, page.height, stroke=0, fill=1)

    tamper.overlay("ann.pdf", cover)
    assert not verify_file("ann.pdf", manifest="table")


def another_number(canvas):
    canvas.setFillGray(1)
    canvas.rect(0, 0, 1, 1, stroke=0, fill=1)
    canvas.setFillGray(0)
    canvas.setFontSize(1)
    canvas.drawString(0, 0.2, "9")


DISPUTED = {
    "mark in a layer that is off": lambda box: white_square(box, OC=tamper.LAYER_THAT_IS_OFF),
    "note with a number": lambda box: tamper.add_stamp("ann.pdf", box, another_number, 4, "/Text"),
    "white field": lambda box: tamper.add_annotation(
        "ann.pdf", Subtype="/Widget", FT="/Tx", Rect=box, MK={"BG": [1, 1, 1]}
    ),
    "value on the parent": lambda box: tamper.add_annotation(
        "ann.pdf", Subtype="/Widget", Rect=box, Parent={"FT": "/Tx", "T": "roll", "V": "20"}
    ),
    "flagged Invisible": lambda box: annotate("/Square", box, "#FFFFFF", IC=[1, 1, 1], F=1),
    "wide border": lambda box: annotate("/Link", box, "#FFFFFF", Border=[0, 0, 8]),
}


@pytest.mark.parametrize("mark", DISPUTED)
def test_a_mark_on_a_roll_that_viewers_disagree_about_is_not_compared(deal, mark):
    page = deal("plain")
    DISPUTED[mark](box_of(page, roll(page)))
    with pytest.raises(InputError, match="viewers show in different ways"):
        verify_file("ann.pdf", manifest="table")


@pytest.mark.parametrize("mark", DISPUTED)
def test_such_a_mark_in_the_margin_does_no_harm(deal, mark):
    deal("plain")
    DISPUTED[mark]((2, 2, 20, 20))
    assert verify_file("ann.pdf", manifest="table")


def white_square(box, **more):
    annotate("/Square", box, "#FFFFFF", IC=[1, 1, 1], **more)


UNSEEN = {
    "link with a white border": lambda box: annotate("/Link", box, "#FFFFFF", Border=[0, 0, 1]),
    "hidden": lambda box: white_square(box, F=AnnotationFlag.HIDDEN),
    "hidden line": lambda box: annotate("/Line", box, "#FFFFFF", F=AnnotationFlag.HIDDEN),
    "neither shown nor printed": lambda box: white_square(box, F=AnnotationFlag.NO_VIEW),
    "layer that is off": lambda box: tamper.add_white_layer("ann.pdf", box),
}


@pytest.mark.parametrize("mark", UNSEEN)
def test_a_mark_that_is_neither_shown_nor_printed_counts_for_nothing(deal, run, mark):
    page = deal("plain")
    UNSEEN[mark](box_of(page, roll(page)))
    assert "as dealt" in run("verify ann.pdf --manifest table").stdout


def test_a_white_layer_that_is_on_is_caught(deal):
    page = deal("plain")
    tamper.add_white_layer("ann.pdf", box_of(page, roll(page)), is_on=True)
    assert not verify_file("ann.pdf", manifest="table")


def test_a_white_layer_that_is_only_printed_is_not_compared(deal, run):
    page = deal("plain")
    tamper.add_white_layer("ann.pdf", box_of(page, roll(page)), is_printed=True)
    run("verify ann.pdf --manifest table", code=2)


def one_short_stroke(page):
    left, bottom, _, top = box_of(page, roll(page))
    tamper.overlay("ann.pdf", lambda canvas: canvas.line(left, bottom + 3, left, top - 3))


def shrink_beside_a_drawing(page):
    with tamper.editing("ann.pdf") as writer:
        writer.pages[0].add_transformation(Transformation().scale(0.4))
    tamper.overlay("ann.pdf", lambda canvas: canvas.circle(400, 600, 50))


MARKS = {
    "cream patch with another roll": lambda p: patch_with_outlines(p, grey=215),
    "one short stroke": one_short_stroke,
    "line with no appearance": lambda p: annotate("/Line", box_of(p, roll(p)), "#FF0000"),
    "drawing beside the page": shrink_beside_a_drawing,
}


@pytest.mark.parametrize("mark", MARKS)
def test_a_page_with_any_mark_is_never_called_as_dealt(deal, run, mark):
    MARKS[mark](deal("plain"))
    said = run("verify ann.pdf --manifest table").stdout
    assert said.startswith("Marked: 1 page for Ann")
    assert "as dealt" not in said


@pytest.mark.parametrize("program", ["qpdf", "Ghostscript", "fitted to A5", "Cairo"])
def test_a_page_that_was_only_saved_anew_is_as_dealt(deal, run, program):
    HONEST[program](deal("game"))
    assert "as dealt" in run("verify ann.pdf --manifest table").stdout


def test_the_verdict_says_how_much_of_the_print_is_covered(deal, run):
    page = deal("plain")

    def cream_cover(canvas):
        canvas.setFillColor(HexColor("#EEE4C0"))
        canvas.rect(0, 0, page.width, page.height, stroke=0, fill=1)

    tamper.overlay("ann.pdf", cream_cover)
    said = run("verify ann.pdf --manifest table").stdout
    assert "ann.pdf, page 1 has marks that cover or touch 100% of its print." in said
    assert "The picture shows what was added." in said
