"""The page's one open pack: what it shows is what the next job acts on."""

import random
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mod7sheets import load_sheets, verify_file

import tamper
from acting import (
    SEED,
    add,
    choose,
    do_job,
    drop,
    field,
    ids,
    members,
    names,
    open_pack,
    press,
    remove,
    reprint,
    settle,
    top_up,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def page(new_page, site, run):
    """The page, beside the folder `table` and the same pack as `table.zip`."""
    run("pack --game mod7 --player Ann --player Bo --gm Cy -o table --seed", SEED)
    shutil.make_archive("table", "zip", "table")
    return new_page(site)


def test_each_job_starts_from_the_last_ones_result(page):
    open_pack(page, "table.zip")
    add(page, "Di")
    top_up(page, "Bo")
    remove(page, "Ann")
    pack = press(page, "Save the pack")
    assert re.fullmatch(r"table-\d{8}-\d{6}.zip", pack.name)
    assert names(pack) == ["Bo", "Cy", "Di"]
    assert len(load_sheets(pack)) == 10
    assert verify_file(pack)


def test_a_table_of_one_is_a_pack_that_is_not_lost_without_a_question(page):
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.dismiss()))
    field(page, "players").fill("Ed")
    press(page, "Make the sheets")
    add(page, "Flo")
    page.locator("[name=opened]").set_input_files("table.zip")
    page.get_by_role("button", name="New rolls for everyone").click()
    settle(page)
    page.evaluate("setTimeout(() => location.reload())")
    page.wait_for_timeout(500)
    assert questions == ["confirm", "confirm", "beforeunload"]
    assert names(press(page, "Save the pack")) == ["Ed", "Flo"]
    page.reload()
    assert len(questions) == 3


def test_returned_sheets_are_each_checked_against_the_open_pack(page, run):
    run("pack --game mod7 --player Ann --source secrets -o other")
    shutil.copy("other/Ann.pdf", "stranger.pdf")
    shutil.copy("table/Bo.pdf", "Bo.pdf")
    tamper.set_digits("Bo.pdf", {0: 9})
    drop(page, "table.zip")
    drop(page, "table/Ann.pdf", "Bo.pdf", on="#check .drop")
    checks = page.locator(".check")
    expect(checks).to_have_count(2)
    expect(checks.last.locator("img")).to_have_js_property("naturalHeight", 2526)
    drop(page, "table/Cy.pdf", "stranger.pdf", on="#check .drop")
    expect(checks).to_contain_text(
        ["Ann.pdf: OK", "Bo.pdf, Bo, page 1: the", "Cy.pdf: OK", "not in your copy"]
    )
    expect(page.locator(".check.fault")).to_have_count(2)
    remove(page, "Bo")
    expect(checks).to_have_count(0)


def test_swapped_boxes_or_no_pack_give_no_ok(page):
    returned = page.locator("[name=returned]")
    returned.set_input_files("table/Ann.pdf")
    expect(page.locator(".check.plain")).to_contain_text("Compared only with itself")
    open_pack(page, "table/Ann.pdf")
    returned.set_input_files(["table.zip", "table/Ann.pdf"])
    expect(page.locator(".check.plain")).to_contain_text(["Not a PDF", "only with itself"])


@pytest.mark.parametrize("files", [["table"], ["table/manifest.json"], ["table/print-all.pdf"]])
def test_a_folder_a_manifest_or_the_printed_pages_open_as_a_pack(page, files):
    page.locator("[name=folder]" if files == ["table"] else "[name=opened]").set_input_files(files)
    expect(members(page)).to_have_text(["Ann", "Bo", "Cy"])
    top_up(page, "Bo")
    pack = press(page, "Save the pack")
    assert ids(pack)[:6] == ids("table")
    assert load_sheets(pack)[-1].number == 2


@pytest.mark.parametrize("older", ["table.zip", "manifest.json"])
def test_a_newer_file_beside_an_older_pack_is_refused(page, run, older):
    shutil.copy("table/manifest.json", ".")
    run("add table --player Erin --source secrets")
    page.locator("[name=opened]").set_input_files([older, "table/print-new-1.pdf"])
    expect(page.locator("#open-opened-error")).to_contain_text("a pack opens from its zip")
    expect(page.locator("#pack")).to_be_hidden()


def test_the_list_of_people_changes_what_they_get_from_now_on(page):
    open_pack(page, "table.zip")
    expect(page.locator("#members tr").last).to_have_text("CyGame masterD6 MOD7Standard")
    choose(page, "table")
    field(page, "random_table", "people").fill("The Road\n1-2 wolves\n3-4 rain")
    assert [(s.holder, s.label) for s in load_sheets(do_job(page))] == [("Cy", "The Road")]
    assert load_sheets(top_up(page, "Cy"))[-1].label == "The Road"
    choose(page, "layout", "Ann")
    field(page, "template", "people").select_option("large-print")
    do_job(page)
    later = top_up(page, "Ann")
    choose(page, "reprint", "Ann")
    field(page, "pages", "people").select_option("latest")
    assert ids(do_job(page)) == ids(later)
    assert len(ids(reprint(page, "Ann"))) == 2
    page.on("dialog", lambda dialog: dialog.accept())
    new = load_sheets(press(page, "New rolls for everyone"))
    assert {s.style.template.name for s in new if s.holder == "Ann"} == {"large-print"}
    assert new[-1].label == "The Road"


def test_someone_who_is_in_the_pack_is_no_newcomer(page):
    open_pack(page, "table.zip")
    field(page, "players", "add").fill("ann")
    page.get_by_role("button", name="Add the newcomers").click()
    expect(page.locator("#add-players-error")).to_contain_text("has Ann already; tick them")


def test_a_sign_up_sheet_that_is_still_chosen_does_not_swallow_a_typed_name(page):
    Path("list.txt").write_text("Ann\nBo")
    open_pack(page, "table.zip")
    field(page, "roster", "add").set_input_files("list.txt")
    settle(page)
    field(page, "players", "add").fill("Ann")
    page.get_by_role("button", name="Add the newcomers").click()
    expect(page.locator("#add-roster-error")).to_contain_text("take the file away")


def test_old_results_go(page, run):
    field(page, "players").fill("Ed")
    press(page, "Make the sheets")
    expect(page.locator("#table .outcome")).to_contain_text("1 page for Ed")
    field(page, "players").fill("Eddie")
    expect(page.locator("#table .outcome")).to_be_empty()
    press(page, "Save the pack")
    run("pack --player Zed --source secrets -o second.zip")
    drop(page, "table.zip")
    drop(page, "second.zip")
    expect(members(page)).to_have_text(["Zed"])
    assert names(reprint(page)) == ["Zed"]


def test_new_rolls_say_that_they_use_the_seed_and_never_repeat_it(page):
    field(page, "seed").fill(SEED)
    open_pack(page, "table.zip")
    expect(page.locator("#renew .source")).to_contain_text("The seed that you have typed")
    page.get_by_role("button", name="New rolls for everyone").click()
    expect(page.locator("#table-seed-error")).to_contain_text("the same rolls again")
    page.reload()
    expect(page.locator("#dropped")).to_contain_text("the seed, table.zip")


def test_late_sign_ups_and_a_top_up_of_one_die(page, run):
    rows = "Name,Table,Game\nAnn,1,Fate\nBo,2,Genesys\n"
    Path("early.csv").write_text(rows)
    Path("late.csv").write_text(f"{rows}Di,2,\n")
    run("pack early.csv --group-by Table --source secrets -o fair.zip")
    open_pack(page, "fair.zip")
    field(page, "roster", "add").set_input_files("late.csv")
    expect(field(page, "column:group:0", "add")).to_have_value("Table")
    new = load_sheets(press(page, "Add the newcomers"))
    assert {(s.holder, s.group, s.style.game.title) for s in new} == {
        ("Di", "Table 2", "Genesys and Star Wars")
    }
    choose(page, "more", "Bo")
    field(page, "only_dice", "people").select_option(label="Boost")
    assert [(sheet.label, sheet.number) for sheet in load_sheets(do_job(page))] == [("Boost", 2)]
    field(page, "group", "add").fill("Table 1")
    assert [sheet.dice.name for sheet in load_sheets(add(page, "Ed"))] == ["4dF"]


def test_after_random_jobs_the_saved_pack_is_what_the_page_showed(page):
    pick = random.Random(5)
    page.on("dialog", lambda dialog: dialog.accept())
    open_pack(page, "table.zip")
    present, dealt = ["Ann", "Bo", "Cy"], set(ids("table"))
    jobs = ["join", "join", "top up", "leave", "reprint", "renew", "reopen"] * 2
    pick.shuffle(jobs)
    for step, job in enumerate(jobs):
        if job == "join":
            present.append(f"New {step}")
            dealt |= set(ids(add(page, present[-1])))
        elif job == "top up":
            dealt |= set(ids(top_up(page, pick.choice(present))))
        elif job == "leave":
            remove(page, present.pop(pick.randrange(len(present))))
        elif job == "reprint":
            assert names(reprint(page)) == present
        elif job == "renew":
            dealt = set(ids(press(page, "New rolls for everyone")))
        else:
            open_pack(page, press(page, "Save the pack"))
        settle(page)
        expect(members(page)).to_have_text(present)
    pack = press(page, "Save the pack")
    expect(page.locator("#pack strong")).to_have_text(pack.name)
    assert names(pack) == present
    assert set(ids(pack)) == dealt
    assert verify_file(pack)


def give_table(page, *names):
    choose(page, "table", *names)
    field(page, "random_table", "people").fill("The Road\n1-2 wolves\n3-4 rain")
    return do_job(page)


def test_the_list_shows_a_table_and_it_can_be_taken_away(page):
    open_pack(page, "table.zip")
    give_table(page)
    expect(page.locator("#members tr").last).to_contain_text("The Road")
    page.get_by_role("button", name="Take The Road away from everyone").click()
    expect(page.locator("#people .outcome")).to_contain_text("nobody gets 'The Road'")
    expect(page.locator("#members")).not_to_contain_text("The Road")
    assert [sheet.dice.name for sheet in load_sheets(top_up(page, "Cy"))] == ["minor", "d6"]


def test_the_latest_pages_are_all_that_someone_now_uses(page):
    open_pack(page, "table.zip")
    dice = ids(top_up(page, "Cy"))
    table = ids(give_table(page))
    choose(page, "reprint", "Cy")
    field(page, "pages", "people").select_option("latest")
    assert ids(do_job(page)) == dice + table


def test_a_player_is_not_topped_up_with_the_game_masters_table(page):
    open_pack(page, "table.zip")
    give_table(page)
    choose(page, "more", "Ann", "Cy")
    field(page, "only_dice", "people").select_option(label="The Road")
    page.locator("#do-job").click()
    expect(page.locator("#people-only_dice-error")).to_contain_text("not on the pages of Ann")


def test_enter_on_a_tick_box_deals_nothing(page):
    open_pack(page, "table.zip")
    choose(page, "more", "Ann")
    page.locator("#members").get_by_label("Ann", exact=True).press("Enter")
    settle(page)
    assert ids(press(page, "Save the pack")) == ids("table")


def test_two_returned_files_with_one_name_get_a_line_each(page):
    open_pack(page, "table.zip")
    for name in "Ann", "Bo":
        shutil.copy(f"table/{name}.pdf", "sheet.pdf")
        drop(page, "sheet.pdf", on="#check .drop")
    expect(page.locator(".check")).to_contain_text(["1 page for Ann", "1 page for Bo"])


def test_checking_shows_its_progress_file_by_file(page):
    open_pack(page, "table.zip")
    held = []
    page.route("**/action", lambda route: held.append(route))
    drop(page, "table/Ann.pdf", "table/Bo.pdf", on="#check .drop")
    outcome = page.locator("#check .outcome")
    expect(outcome).to_have_text("Checking Ann.pdf, 1 of 2…")
    page.wait_for_timeout(500)
    for route in list(held):
        route.continue_()
    expect(outcome).to_contain_text("Checking Bo.pdf, 2 of 2…")
    expect(page.locator(".check")).to_contain_text(["Ann.pdf: OK"])
