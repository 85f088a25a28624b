"""A file goes to the box that it was dropped on, or is refused there with the way out."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mod7sheets import load_sheets

from acting import drop, drop_for_real, field, open_pack, press, settle

pytestmark = pytest.mark.slow

CASES = Path(__file__).parents[1] / "data/cases"


@pytest.fixture
def packs(run):
    run("pack --game mod7 --player Ann --player Bo --source secrets -o table")
    run("pack --player Zed --source secrets -o other")
    shutil.make_archive("table", "zip", "table")


@pytest.fixture
def page(new_page, site, packs):
    return new_page(site)


def people(page):
    return page.locator("#members bdi")


def test_folders_can_be_dropped_on_the_single_file(new_page, single_file, packs):
    Path("returned").mkdir()
    shutil.copy("table/Ann.pdf", "returned")
    Path("returned/photo.jpg").write_bytes(b"\xff\xd8")
    page = new_page(single_file)
    drop_for_real(page, "table", on="#open .drop")
    expect(people(page)).to_have_text(["Ann", "Bo"])
    drop_for_real(page, "returned", on="#check .drop")
    expect(page.locator(".check")).to_have_count(2)
    expect(page.locator(".check", has_text="Ann.pdf: OK")).to_be_visible()
    expect(people(page)).to_have_text(["Ann", "Bo"])


def test_a_sign_up_sheet_goes_only_to_a_box_for_one(page):
    open_pack(page, "table.zip")
    Path("late.csv").write_text("Name\nAnn\nDi")
    drop(page, "late.csv", on="#pack")
    expect(page.get_by_role("alert")).to_contain_text("Late sign-ups")
    drop(page, "late.csv", on="#open .drop")
    expect(page.locator("#open-opened-error")).to_contain_text("Late sign-ups")
    drop(page, "late.csv", on="#add .drop summary")
    expect(page.locator("#add .rows")).to_be_visible()
    settle(page)
    assert {sheet.holder for sheet in load_sheets(press(page, "Add the newcomers"))} == {"Di"}
    expect(page.locator("#table .chosen p")).to_have_count(0)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_zip_in_the_check_box_is_told_to_be_unpacked(page):
    drop(page, "table.zip", on="#check .drop")
    expect(page.locator(".check")).to_contain_text("unpack any zip")
    expect(page.locator("#pack")).to_be_hidden()


def test_a_loose_pdf_asks_before_it_replaces_a_pack_and_two_are_refused(page):
    open_pack(page, "table.zip")
    page.once("dialog", lambda dialog: dialog.dismiss())
    drop(page, "table/Ann.pdf")
    settle(page)
    expect(people(page)).to_have_text(["Ann", "Bo"])
    drop(page, "table/print-all.pdf", "other/Zed.pdf")
    expect(page.locator("#open")).to_contain_text("opens from its zip")
    expect(people(page)).to_have_text(["Ann", "Bo"])


def test_opening_a_pack_is_announced_and_closing_it_keeps_the_focus(page):
    open_pack(page, "table.zip")
    expect(page.locator("#open [role=status]")).to_have_text("Opened table.zip.")
    expect(page.locator("#pack")).to_contain_text("have everyone's rolls")
    page.get_by_role("button", name="Close it").click()
    expect(page.locator("[name=opened]")).to_be_focused()


def test_a_heading_that_is_a_number_is_not_taken_for_a_columns_number(page):
    field(page, "roster").set_input_files(CASES / "slots.xlsx")
    expect(page.locator("#plan li")).to_have_text(
        ["Ann, Table 1", "Bo, Table 1", "Cy, Table 2", "Di, Table 2"]
    )


def test_a_column_can_be_left_unread(page):
    field(page, "roster").set_input_files(CASES / "own-dice.xlsx")
    expect(page.locator("#table-roster-error")).to_contain_text("is not a dice roll")
    field(page, "column:dice:0").select_option(label="None")
    expect(page.locator("#plan li")).to_have_text(["Ann, Table 1", "Bo, Table 1"])


def test_a_pasted_table_shows_its_odds_at_once_and_goes_on_strips(page):
    page.get_by_role("checkbox", name="Hide the next roll").check()
    field(page, "random_table").fill("d6 Weather\n1-4 Clear\n6 Hail")
    expect(page.locator("#table-random_table-error")).to_contain_text("nothing for 5")
    field(page, "random_table").fill("d6 Weather\n1-4 Clear\n5-6 Hail")
    field(page, "also").fill("d8")
    expect(page.locator("#table .tables")).to_contain_text("66.7%  4 in 6  Clear")
    sheets = load_sheets(press(page, "Make the sheets"))
    assert {sheet.label or sheet.dice.name for sheet in sheets} == {
        "major",
        "Damage",
        "d8",
        "Weather",
    }
    assert {sheet.style.template.name for sheet in sheets} == {"strips"}
