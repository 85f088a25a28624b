from pathlib import Path

import pytest
from playwright.sync_api import expect

from mod7sheets import load_sheets

import reader

pytestmark = pytest.mark.slow

NAME = "</title><img src=x onerror=alert(1)> $style"


def history(page):
    return page.locator("#history li")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_shows_the_papers_rolls_one_at_a_time_and_remembers_its_place(
    run, new_page, violations, scheme
):
    for name in "out.pdf", "out.html":
        run(f"sheet d20 4dF --rolls 3 --together --seed s -o {name} --name", NAME)
    d20, _ = reader.rolls_of_sheets("out.pdf")
    first, second = (sheet["id"] for sheet in reader.recorded_sheets("out.pdf"))
    page = new_page(
        Path("out.html").resolve().as_uri(),
        viewport={"width": 320, "height": 640},
        color_scheme=scheme,
    )
    expect(page.locator("h1")).to_have_text(NAME)
    expect(page.locator(".about")).to_contain_text([first, second])
    expect(page.locator(".roll, #history")).to_have_text([""] * 3)
    for key in "Tab", "Tab", "Enter", "Space":
        page.keyboard.press(key)
    page.reload()
    expect(history(page)).to_have_text([f"d20: {d20[1]}", f"d20: {d20[0]}"])
    for _ in range(2):
        page.get_by_role("button", name="d20").click(force=True)
    expect(page.get_by_role("status").first).to_have_text(f"{d20[2]} #3 No rolls are left.")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_on_a_blind_sheet_the_player_picks_the_letter(run, new_page):
    for name in "out.pdf", "out.html":
        run(f"sheet d6 --blind --rolls 2 --lang de --seed s -o {name}")
    page, cells = new_page(Path("out.html").resolve().as_uri()), reader.rolls("out.pdf")
    for letter in "CF":
        page.get_by_role("button", name=letter, exact=True).click()
    expect(history(page)).to_have_text([f"W6 A–F: {cells[11]}", f"W6 A–F: {cells[2]}"])


def test_faces_stay_text_and_a_new_shuffle_is_announced(run, new_page):
    deck = 'deck{"<b>a, b</b>",WWWWWWWWWWWW WWWWWWWWWWW}'
    for name in "out.pdf", "out.html":
        run(f"sheet --rolls 4 --seed s -o {name}", deck)
    cards = reader.rolls("out.pdf")
    page = new_page(Path("out.html").resolve().as_uri(), viewport={"width": 320, "height": 640})
    for number, note in (1, " New shuffle"), (2, ""), (3, " New shuffle"):
        page.locator(".next").click()
        expect(page.locator(".roll")).to_have_text(f"{cards[number - 1]} #{number}{note}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    expect(history(page)).to_contain_text(cards[2::-1])


def screen_sheet(run, new_page, words, **options):
    for name in "out.pdf", "out.html":
        run(f"sheet {words} --seed s -o {name}")
    url = Path("out.html").resolve().as_uri()
    return new_page(url, viewport={"width": 390, "height": 720}, **options)


def test_seven_dice_fit_a_phone_and_several_rolls_show_with_their_total(run, new_page):
    page = screen_sheet(run, new_page, "--game dnd --name Ann")
    d6 = reader.rolls_of_sheets("out.pdf")[2]
    throw(page, "d6", 8)
    shown = page.get_by_role("status").nth(2)
    expect(shown).to_have_text(f"{', '.join(map(str, d6[:8]))} = {sum(d6[:8])} #8")
    for die in "d20", "d4", "d6", "d8", "d10", "d12", "d100":
        page.get_by_role("button", name=die, exact=True).click()
    expect(shown).to_have_text(f"{d6[8]} #9")
    assert page.locator(".sheets").evaluate("e => e.getBoundingClientRect().bottom + scrollY") < 720
    expect(page.locator("main")).to_contain_text("Advantage or disadvantage")
    expect(page.get_by_text("only in this browser")).to_be_visible()


def test_a_held_key_spends_one_roll_and_skipping_goes_only_forward(run, new_page):
    page = screen_sheet(run, new_page, "d20 --rolls 50")
    rolls = reader.rolls("out.pdf")
    page.locator(".next").focus()
    for _ in range(5):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator(".left")).to_have_text("49")
    page.locator(".more summary").click()
    for number in "30", "5":
        page.get_by_label("Skip forward to roll").fill(number)
        page.get_by_role("button", name="Skip", exact=True).click()
    page.locator(".next").click()
    expect(history(page)).to_have_text([f"d20: {rolls[29]}", "d20: → #30", f"d20: {rolls[0]}"])


def test_with_no_scripts_the_rolls_are_uncovered_one_at_a_time(run, new_page):
    page = screen_sheet(run, new_page, "d100 --rolls 9", java_script_enabled=False)
    for count, roll in enumerate(reader.rolls("out.pdf")[:3], 1):
        expect(page.locator("summary:visible")).to_have_count(count)
        page.locator("summary:visible").last.click()
        expect(page.locator("b:visible")).to_have_count(count)
        expect(page.locator("b:visible").last).to_have_attribute("data-face", str(roll))


def throw(page, name, count=1):
    section = page.locator("section", has=page.get_by_role("button", name=name))
    if count > 1:
        section.get_by_label("How many dice").select_option(str(count))
    section.get_by_role("button", name=name).click()


def test_throws_are_kept_whole_and_only_small_dice_have_a_total(run, new_page):
    page = screen_sheet(run, new_page, "d20 d6 d4&d10&d10 --rolls 9")
    d20, d6, action = (sheet.faces for sheet in load_sheets("out.pdf"))
    for name, count in ("d6", 8), ("d20", 2), ("d4, 2 × d10", 1):
        throw(page, name, count)
    page.reload()
    damage = f"{', '.join(d6[:8])} = {sum(map(int, d6[:8]))}"
    expect(page.locator(".roll").nth(1)).to_have_text(f"{damage} #8")
    expect(history(page)).to_have_text(
        [
            f"d4, 2 × d10: [{action[0][0]}]{action[0][1:]}",
            f"d20: {d20[0]}, {d20[1]}",
            f"d6: {damage}",
        ]
    )


def test_one_button_runs_on_into_the_next_sheet_and_a_new_file_keeps_the_place(run, new_page):
    run("pack --dice d6 --rolls 5 --player Ann --seed s -o table")
    run("reprint table -o ann.html")
    page = new_page(Path("ann.html").resolve().as_uri())
    throw(page, "d6", 3)
    run("add table --player Ann --seed s")
    run("reprint table -o ann.html --force")
    page.reload()
    throw(page, "d6", 4)
    faces = [face for sheet in load_sheets("table") for face in sheet.faces]
    expect(page.locator(".next")).to_have_count(1)
    expect(page.locator(".roll")).to_contain_text(f"{', '.join(faces[3:7])} =")
    expect(page.locator(".left")).to_have_text("3")


def test_a_throw_for_which_too_few_rolls_are_left_shows_the_gaps_and_no_total(run, new_page):
    page = screen_sheet(run, new_page, "d6 --rolls 2")
    throw(page, "d6", 4)
    first, second = reader.rolls("out.pdf")
    expect(page.locator(".roll")).to_have_text(f"{first}, {second}, ?, ? #2 No rolls are left.")


def test_a_deck_can_be_shuffled_and_a_skip_undone(run, new_page):
    page = screen_sheet(run, new_page, "cards --rolls 104")
    cards = load_sheets("out.pdf")[0].faces
    throw(page, "Cards")
    for name in "Shuffle", "Undo", "Cards", "Shuffle", "Shuffle", "Cards":
        page.get_by_role("button", name=name).click()
    expect(history(page)).to_contain_text([cards[52], "New shuffle", cards[1], cards[0]])
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()


def test_no_roll_comes_twice_when_the_browsers_storage_is_full(run, new_page):
    page = screen_sheet(run, new_page, "d20 --rolls 9")
    throw(page, "d20")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    for _ in range(3):
        throw(page, "d20")
    expect(history(page)).to_have_text([f"d20: {roll}" for roll in reader.rolls("out.pdf")[3::-1]])
    expect(page.get_by_text("will not remember")).to_be_visible()


def test_a_shuffle_after_the_last_says_that_no_cards_are_left(run, new_page):
    page = screen_sheet(run, new_page, "cards --rolls 52")
    throw(page, "Cards")
    page.get_by_role("button", name="Shuffle").click()
    expect(history(page).first).to_have_text("Cards: No rolls are left.")


def test_only_a_single_die_asks_how_many_and_a_pool_has_no_total(run, new_page):
    page = screen_sheet(run, new_page, "--game blades")
    expect(page.get_by_label("How many dice")).to_have_count(1)
    throw(page, "More dice", 3)
    faces = load_sheets("out.pdf")[1].faces
    expect(page.locator(".roll").nth(1)).to_have_text(f"{', '.join(faces[:3])} #3")


def test_a_double_click_is_one_roll(run, new_page):
    page = screen_sheet(run, new_page, "d20 --rolls 9")
    page.locator(".next").dblclick()
    expect(page.locator(".left")).to_have_text("8")


def test_using_a_later_sheet_first_skips_only_the_rolls_that_were_used(run, new_page):
    run("pack --dice d100 --rolls 3 --player Ann --seed s -o table")
    run("add table --player Ann --seed s")
    run("reprint table -o all.html")
    run("reprint table/Ann-2.pdf -o latest.html")
    first, second = (sheet.faces for sheet in load_sheets("table"))
    page = new_page("about:blank")
    for name in "all.html", "latest.html", "all.html":
        page.goto(Path(name).resolve().as_uri())
        page.locator(".next").click()
    throw(page, "d100", 2)
    expect(history(page)).to_have_text(
        [f"d100: {first[2]}, {second[1]}", f"d100: {first[1]}", f"d100: {first[0]}"]
    )
    expect(page.locator(".left")).to_have_text("1")
