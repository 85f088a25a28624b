"""The page in a browser: from `serve`, and as the single file from file://."""

import base64
import json
import shutil
import subprocess
import threading
import time
import zipfile
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from mod7sheets import load_sheets, verify_file

import reader
import tamper
import webkit
from acting import (
    SEED,
    add,
    choose,
    do_job,
    download,
    field,
    ids,
    names,
    open_pack,
    press,
)

pytestmark = pytest.mark.slow
CASES = Path(__file__).parents[1] / "data/cases"


@pytest.fixture(params=["site", "single_file"])
def url(request):
    return request.getfixturevalue(request.param)


def test_a_campaign_with_no_terminal(new_page, url, run, tools):
    page = new_page(url, offline=url.startswith("file:"))
    field(page, "players").fill("Ann, Bo, <b>Zoë</b>")
    field(page, "gms").fill("Cy")
    field(page, "seed").fill(SEED)
    expect(page.locator(".people li")).to_have_text(["Ann", "Bo", "<b>Zoë</b>", "Cy (game master)"])
    printed, pack = press(page, "Make the sheets"), press(page, "Save the pack")
    run(
        "pack --game mod7 --player Ann --player Bo --player <b>Zoë</b> --gm Cy -o same --seed", SEED
    )
    assert reader.rolls(printed) == reader.rolls("same/print-all.pdf")
    assert ids(pack) == ids("same")

    choose(page, "reprint", "Bo")
    field(page, "template", "people").select_option("large-print")
    lost = do_job(page)
    assert ids(lost) == ids("same/Bo.pdf")
    assert len(reader.document(lost).pages) > 2

    assert names(add(page, "Di")) == ["Di"]
    assert verify_file(press(page, "Save the pack"), seed=SEED).sheets == 10

    shutil.copy("same/Ann.pdf", "ann.pdf")
    tamper.overlay(
        "ann.pdf", lambda canvas: (canvas.setFillGray(1), canvas.rect(50, 600, 18, 14, 0, 1))
    )
    page.locator("[name=returned]").set_input_files(["same/Bo.pdf", "ann.pdf"])
    expect(page.locator(".check")).to_contain_text(["OK: 1 page for Bo", "whited out"])

    field(page, "seed").fill("")  # random.org cannot be reached offline, and the stand-in can.
    new = load_sheets(press(page, "New rolls for everyone"))
    assert len(new) == 10
    assert (new[0].source == "secrets") == url.startswith("file:")


def test_a_workbooks_people_are_shown_before_anything_is_rolled(new_page, site, service):
    book = openpyxl.Workbook()
    for row in ["Vorname", "Name", "Tisch", "Rolle"], ["Ann", "Lee", 10], ["Cy", "王", 2, "SL"]:
        book.active.append(row)
    book.save("form.xlsx")
    page = new_page(site)
    field(page, "roster").set_input_files("form.xlsx")
    expect(page.locator("#table .headings")).to_contain_text("Vorname")
    expect(page.locator("#table .sign-up label:visible option:checked")).to_have_text(
        ["Row 1", "Vorname", "Name", "None", "Tisch", "None", "None", "Rolle", *["None"] * 6]
    )
    expect(page.locator(".people li")).to_have_text(
        ["Cy 王 (game master), Tisch 2", "Ann Lee, Tisch 10"]
    )
    assert service.calls == []
    assert [sheet.dice.name for sheet in load_sheets(press(page, "Make the sheets"))][:3] == [
        "minor",
        "d6",
        "major",
    ]
    choose(page, "screens")
    screens = do_job(page)
    assert zipfile.ZipFile(screens).namelist() == ["Cy-王.html", "Ann-Lee.html"]


def test_the_header_row_and_the_columns_can_be_changed(new_page, site):
    Path("club.csv").write_text("Club night\nNo.,Nome,Cognome,As\n1,Ann,Lee,Player\n2,Cy,Wu,GM\n")
    page = new_page(site)
    field(page, "roster").set_input_files("club.csv")
    expect(page.locator("#table .columns .error")).to_contain_text("no column is called name")
    field(page, "column:name:0").select_option(label="Nome")
    expect(page.locator("#table .columns .error")).to_contain_text("a heading or a person")
    field(page, "header_row").select_option("2")
    expect(field(page, "column:name:0")).to_have_value("Nome")
    field(page, "column:name:1").select_option(label="Cognome")
    field(page, "column:role:0").select_option(label="Use 'As'")
    expect(page.locator(".people li")).to_have_text(["Ann Lee", "Cy Wu (game master)"])
    field(page, "header_row").select_option("3")
    expect(page.locator("#table .headings")).to_contain_text("Ann")
    field(page, "column:name:0").select_option(label="Ann")
    field(page, "column:role:0").select_option(label="No, pass it over")
    expect(page.locator(".people li")).to_have_text(["Cy"])


def test_two_tabs_with_other_headings_are_read_together_and_keep_their_answers(new_page, site):
    book = openpyxl.Workbook()
    book.active.title = "Friday"
    book.active.append(["Timestamp", "What should we call you?", "Your part?", "Status"])
    book.active.append(["1/9", "Ann", "Playing", "Paid"])
    book.active.append(["1/9", "Cy", "Running a game", "Paid"])
    book.create_sheet("Saturday").append(["Email", "System", "Who?", "Table"])
    book["Saturday"].append(["b@example.org", "D6 MOD7", "Bo", 1])
    book.save("days.xlsx")
    page = new_page(site)
    field(page, "roster").set_input_files("days.xlsx")
    expect(page.locator("#table-roster-error")).to_contain_text("say which of them")
    field(page, "column:name:0").select_option(label="What should we call you?")
    expect(field(page, "column:name:1")).to_be_visible()
    expect(page.locator("#table-roster-error")).to_contain_text("say which of them")
    page.get_by_label("Read the tab “Friday”").check()
    expect(field(page, "column:role:0")).to_contain_text("Use 'Your part?'")
    page.get_by_label("Read the tab “Saturday”").check()
    expect(page.locator("#table .columns .error")).to_contain_text("tab 'Saturday'")
    field(page, "column:name:1").select_option(label="Who?")
    field(page, "column:role:0").select_option(label="Use 'Your part?'")
    expect(page.locator(".people li")).to_have_text(
        ["Ann, Friday", "Cy (game master), Friday", "Bo, Saturday, Table 1"]
    )


def test_each_cell_that_is_not_understood_has_a_menu_and_the_pack_remembers_it(new_page, site):
    page = new_page(site)
    field(page, "roster").set_input_files(CASES / "form.csv")
    expect(page.locator("#table .cells option:checked")).to_have_text(
        ["Probably: A game master. Choose.", "Choose", "Probably: Call of Cthulhu. Choose."]
    )
    page.get_by_role("button", name="Use the probable answers").click()
    expect(page.locator("#table-roster-error")).not_to_contain_text("Host")
    expect(page.locator("#table-roster-error")).to_contain_text("Honey Heist")
    field(page, "means:game:Honey Heist").select_option(label="Polyhedral dice")
    page.get_by_label("“Honey Heist” means").select_option("fate")
    expect(page.locator(".people li").nth(2)).to_have_text("Cy Ortiz, Sunday, Table 1, Fate")
    assert len(names(press(page, "Make the sheets"))) == 4

    late = "now,zed@example.org,Zed,Sunday,9,Honey Heist,Player,Confirmed"
    Path("next.csv").write_text((CASES / "form.csv").read_text() + late)
    field(page, "roster", "add").set_input_files("next.csv")
    expect(page.locator("#add").get_by_label("“Honey Heist” means")).to_have_value("fate")
    assert names(press(page, "Add the newcomers")) == ["Zed"]


def test_each_tab_has_a_tick(new_page, site):
    page = new_page(site)
    field(page, "roster").set_input_files(CASES / "days.xlsx")
    expect(page.locator(".people li")).to_have_count(4)
    page.get_by_label("Saturday").uncheck()
    expect(page.locator(".people li")).to_contain_text(["Bo Park, Sunday", "Sam Lee, Sunday"])
    expect(page.locator(".people li")).to_have_count(2)
    field(page, "roster").set_input_files(CASES.parent / "format-4/pack.zip")
    expect(page.locator("#table-roster-error")).to_contain_text("is a pack")


def test_a_file_that_was_corrected_is_never_used_as_it_was(new_page, site):
    Path("names.txt").write_text("Smith, Jo\nBo")
    page = new_page(site)
    field(page, "roster").set_input_files("names.txt")
    expect(page.locator("#plan li")).to_have_text(["Smith, Jo", "Bo"])
    Path("names.txt").write_text("Smith, Jo\nBob\nCy")
    page.get_by_role("button", name="Make the sheets").click()
    expect(page.locator(".error")).to_contain_text("choose it again")
    field(page, "roster").set_input_files("names.txt")
    expect(page.locator("#plan li")).to_have_count(3)
    assert names(press(page, "Make the sheets")) == ["Smith, Jo", "Bob", "Cy"]
    page.reload()
    expect(page.locator("#dropped")).to_contain_text("names.txt")


def test_the_single_file_reads_fonts_workbooks_and_notes(new_page, single_file, require):
    folder = Path("/usr/share/fonts/truetype/noto")
    fonts = [folder / f"NotoSans{script}-Regular.ttf" for script in ("Thai", "Arabic")]
    require(all(font.exists() for font in fonts), "the Noto fonts")
    page = new_page(single_file)
    field(page, "players").fill("สมชาย\nليلى")
    expect(page.locator("#plan")).to_contain_text("and 1 more name")
    for font in fonts:
        field(page, "font").set_input_files(font)
    expect(page.locator("#plan .warning")).to_have_count(0)
    page.get_by_role("button", name="Take away NotoSansThai").click()
    expect(page.locator("#plan .warning")).to_contain_text("สมชาย")

    field(page, "roster").set_input_files(CASES / "days.xlsx")
    field(page, "random_table").fill("## Weather\n- Rain\n- *Sun*")
    expect(page.locator("#plan")).to_contain_text("Bo Park, Sunday")
    expect(page.locator("#plan")).to_contain_text("from 'Rain' to 'Sun'")


def test_two_pasted_columns_are_one_person_and_unused_gm_dice_get_a_word(new_page, site):
    page = new_page(site)
    field(page, "game").select_option("")
    for name, text in ("dice", "d{yes,no}"), ("gm_dice", "cards"), ("players", "Ann\tLee"):
        field(page, name).fill(text)
    expect(page.locator(".people li")).to_have_text(["Ann Lee"])
    expect(page.locator("#plan")).to_contain_text("kept until you add a game master")


NOTES = """<h2>Weather (d4)</h2>
<ol><li>Rain<li><b>Sun</b><li>Fog<img src=x onerror=alert(1)><li>Sun</ol>
<h2>Meetings</h2><table><tr><th>2d6<th>Who<tr><td>2–6<td>2d6 <a href=#>bandits</a>
<tr><td>7–12<td>&lt;b&gt;Nobody</table>"""


def test_a_paste_from_a_web_page_keeps_its_headings_numbers_and_rows(new_page, site):
    page = new_page(site)
    wiki = page.context.new_page()
    wiki.set_content(NOTES)
    for key in "Control+a", "Control+c":
        wiki.keyboard.press(key)
    page.bring_to_front()
    page.on("dialog", lambda _: pytest.fail("The pasted HTML was run."))
    field(page, "random_table").press("Control+v")
    tables = page.locator("#table .tables")
    expect(tables.locator("label")).to_contain_text(
        ["Weather: 4 entries on d4", "Meetings: 2 entries on 2d6"]
    )
    expect(tables).to_contain_text("2 in 4  Sun")
    expect(tables).to_contain_text("15 in 36  2d6 bandits")
    expect(tables).to_contain_text("21 in 36  <b>Nobody")
    tables.get_by_label("Weather").uncheck()
    field(page, "source").select_option("secrets")
    labels = [sheet.label for sheet in load_sheets(press(page, "Make the sheets"))]
    assert "Meetings" in labels
    assert "Weather" not in labels


def paste(page, text="", html=""):
    field(page, "random_table").evaluate(
        """(box, [text, html]) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            clipboardData.setData("text/html", html);
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        [text, html],
    )


@pytest.mark.parametrize(
    ("name", "tables"),
    [
        ("bold-titles.html", ["Names: 3 entries", "Weather: 3 entries"]),
        (
            "word-sub-points.html",
            ["Road: 3 entries, equally likely, from 'Wolves; Hungry; At night"],
        ),
    ],
)
def test_a_paste_from_a_word_processor_keeps_bold_titles_and_sub_points(
    new_page, site, name, tables
):
    page = new_page(site)
    paste(page, html=(Path(__file__).parents[1] / "data/clipboard" / name).read_text())
    expect(page.locator("#table .tables label")).to_contain_text(tables)
    expect(page.locator("#table .tables label")).to_have_count(len(tables))


def test_two_tables_pasted_one_after_the_other_stay_two(new_page, site):
    page = new_page(site)
    paste(page, "Ash\nBram")
    paste(page, "Rain\nSun\nFog")
    expect(page.locator("#table .tables label")).to_contain_text(["2 entries", "3 entries"])


def test_a_block_that_is_left_out_is_listed_unticked_and_printed_once_ticked(new_page, site):
    page = new_page(site)
    field(page, "random_table").fill("# Gear\n- map\n- rope\n# d2 Sky\n1. Rain\n2. Sun")
    tables = page.locator("#table .tables")
    expect(tables.get_by_label("Sky")).to_be_checked()
    expect(tables.get_by_label("Gear")).not_to_be_checked()
    tables.get_by_label("Gear").check()
    field(page, "source").select_option("secrets")
    labels = {sheet.label for sheet in load_sheets(press(page, "Make the sheets"))}
    assert labels >= {"Gear", "Sky"}


def test_a_fault_stays_at_its_own_field(new_page, site, service):
    page = new_page(site)
    field(page, "own_paper").fill("20x20mm")
    expect(page.locator("#table-own_paper-error")).to_be_visible()
    field(page, "own_paper").fill("")
    field(page, "game").select_option("")
    field(page, "dice").fill("d6")
    field(page, "gm_dice").fill(f"d8 [{'x' * 50}]")
    expect(page.locator("#table-gm_dice-error")).to_contain_text("longer than 40")
    field(page, "gm_dice").fill("")
    service.quota = 0
    field(page, "source").select_option("random.org")
    field(page, "dice").press("Enter")
    expect(page.locator("#plan:not(.stale)")).to_contain_text("1 page to print")
    expect(page.locator("#table-source-error")).to_contain_text("This computer")


def test_sheets_are_labelled_truly_and_a_stalled_service_can_be_left(
    new_page, single_file, service
):
    page = new_page(single_file)
    page.on("dialog", lambda dialog: dialog.accept())  # The first pack is not saved.
    field(page, "players").fill("Ann")
    pdf = press(page, "Make the sheets")
    assert pdf.suffix == ".pdf"
    assert {sheet.source for sheet in load_sheets(pdf)} == {service.host}
    download(page, lambda: page.get_by_role("button", name="Roll these again").press("Enter"))
    expect(page.locator("#table .outcome button:focus")).to_have_count(1)
    service.fault = lambda call: call.hang()
    page.get_by_role("button", name="Roll these again").click()
    assert {sheet.source for sheet in load_sheets(press(page, "Use this computer now"))} == {
        "secrets"
    }


def test_nothing_deals_twice_or_loses_the_choices(new_page, site, service):
    page = new_page(site)
    field(page, "players").fill("Ann")
    field(page, "paper").select_option("letter")
    button = page.get_by_role("button", name="Make the sheets")
    assert download(page, button.dblclick) == download(page, button.click)
    assert len(service.calls) == 2
    assert round(reader.pages(press(page, "rules card"))[0].width) == 612
    press(page, "Save the pack")
    page.goto(site + "static/page.css")
    page.go_back()
    expect(field(page, "paper")).to_have_value("letter")
    expect(page.locator("#preview")).to_have_js_property("naturalHeight", 1165)
    page.reload()
    expect(field(page, "players")).to_have_value("Ann")
    field(page, "source").select_option("secrets")
    press(page, "Make the sheets")
    assert len(service.calls) == 2


def test_faults_are_told_at_once_beside_their_fields_and_go_when_mended(new_page, site):
    page = new_page(site)
    field(page, "template").select_option("booklet")
    expect(page.locator("#preview")).to_have_js_property("naturalHeight", 637)
    field(page, "game").select_option("")
    field(page, "players").fill("Ann\nAnn")
    field(page, "count").fill("")
    page.get_by_role("button", name="Make the sheets").click()
    expect(page.locator(".error")).to_contain_text(
        ["No dice are given", "more than once", "from 1 to 200."]
    )
    expect(page.locator("#preview")).to_have_js_property("naturalHeight", 637)
    for name, text in ("dice", "d20"), ("players", "Ann"), ("count", "2"):
        field(page, name).fill(text)
    expect(page.locator("#plan")).to_contain_text("2 pages to print")
    expect(page.locator(".error")).to_have_count(0)


@pytest.mark.parametrize(
    ("url", "scheme"), [("site", "dark"), ("single_file", "light")], indirect=["url"]
)
def test_it_is_accessible_and_works_on_a_phone_by_keyboard(new_page, url, violations, run, scheme):
    run("pack --player Ann --source secrets -o table.zip")
    page = new_page(url, viewport={"width": 320, "height": 640}, color_scheme=scheme)
    for key in "Tab", "Tab", "A", "Tab", "C":
        page.keyboard.press(key)
    assert {
        sheet.holder for sheet in load_sheets(download(page, lambda: page.keyboard.press("Enter")))
    } == {"A", "C"}
    press(page, "Save the pack")
    open_pack(page, "table.zip")
    Path("list.csv").write_text("Name,A long heading that is wider than a phone\nDi,x")
    field(page, "roster").set_input_files("list.csv")
    page.locator("[name=returned]").set_input_files("table.zip")
    expect(page.locator(".check")).to_be_visible()
    expect(page.locator("#preview")).to_be_visible()
    box = page.locator("#preview").bounding_box()
    assert box["height"] / box["width"] == pytest.approx(297 / 210, abs=0.01)
    field(page, "count").fill("x")
    expect(page.locator("#table .error")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.set_viewport_size({"width": 1100, "height": 3000})
    assert violations(page) == []


def test_without_scripts_it_says_so(new_page, url):
    expect(
        new_page(url, java_script_enabled=False).get_by_text("needs scripts turned on")
    ).to_be_visible()


def test_an_old_browser_gets_a_sentence(new_page, single_file):
    page = new_page("about:blank")
    page.add_init_script("delete window.DecompressionStream")
    page.goto(single_file)
    expect(page.get_by_text("a browser from 2025")).to_be_visible()


def test_firefox_sets_up_a_table(require, single_file, run, dead_url):
    """Playwright cannot drive this Firefox, so an added script fills the form."""
    firefox = require(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox")
    with Path("page.html").open("a") as page:
        page.write(f"""<script>
            const form = document.getElementById("table");
            form.players.value = "Ann\\nBo"; form.gms.value = "Cy"; form.seed.value = "{SEED}";
            form.querySelector(".main").click();</script>""")
    settings = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(Path.cwd()),
        "pdfjs.disabled": True,
        # A dead proxy on loopback keeps Firefox's own traffic on this computer.
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.connectivity-service.enabled": False,
        "network.captive-portal-service.enabled": False,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{
            f"network.proxy.{kind}_port": int(dead_url.rpartition(":")[2])
            for kind in ("http", "ssl")
        },
    }
    Path("profile").mkdir()
    Path("profile/user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in settings.items())
    )
    run("pack --game mod7 --player Ann --player Bo --gm Cy -o same --seed", SEED)
    pdf = Path(f"print-{ids('same')[0]}.pdf")
    with subprocess.Popen(
        [firefox, "--headless", "--no-remote", "--profile", "profile", single_file]
    ) as process:
        try:
            while not (
                pdf.exists() and pdf.read_bytes().endswith(b"%%EOF\n")
            ):  # until the time-out
                time.sleep(0.2)
        finally:
            process.terminate()
    assert reader.rolls(pdf) == reader.rolls("same/print-all.pdf")


def test_webkit_makes_a_table_adds_to_it_and_checks_a_sheet(require, single_file, run):
    """Safari's engine. Playwright cannot drive this build, so WebDriver runs a script in it."""
    require(shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"), "webkit2gtk-driver")
    run("pack --game mod7 --player Ann --player Bo -o same --seed", SEED)
    script = """
        const [seed, pdf, done] = arguments;
        const finished = (form) => lastJob.then(() => form.querySelector(".outcome").textContent);
        download = () => {};  // WebKit's test browser would ask where to save each file.
        (async () => {
            const { table, add, check } = document.forms;
            table.players.value = "Ann"; table.seed.value = seed;
            table.querySelector(".main").click();
            await finished(table);
            add.players.value = "Bo";
            add.querySelector("button[value=add]").click();
            await finished(add);
            const transfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(pdf), c => c.charCodeAt(0));
            transfer.items.add(new File([bytes, "\\n"], "Bo.pdf"));
            check.returned.files = transfer.files;
            check.returned.dispatchEvent(new Event("change", { bubbles: true }));
            done([await finished(check), state.pack.content]);
        })().catch((error) => done([String(error), ""]));"""
    pdf = base64.b64encode(Path("same/Bo.pdf").read_bytes()).decode()
    with webkit.session() as ask:
        ask("url", url=single_file)
        said, pack = ask("execute/async", script=script, args=[SEED, pdf])
    assert "Bo.pdf: OK: 1 page" in said
    Path("made.zip").write_bytes(base64.b64decode(pack))
    assert ids("made.zip") == ids("same")


def test_the_single_file_names_all_that_is_built_into_it(single_file):
    notes = Path("page.html").read_text("utf-8").partition("<footer>")[2].partition("</footer>")[0]
    for part in "libmpdec", "expat", "libffi", "zstd", "bzip2", "Emscripten", "quick-xml":
        assert part in notes


def test_a_way_out_is_one_click(new_page, site):
    page = new_page(site)
    field(page, "game").select_option("")
    field(page, "dice").fill("d8, d666")
    page.get_by_role("button", name="Use d8, 3d6 digits").click()
    assert [s.dice.name for s in load_sheets(press(page, "Make the sheets"))] == [
        "d8",
        "3d6 digits",
    ]
    field(page, "dice").fill("D6 MOD7")
    page.get_by_role("button", name="Use D6 MOD7").click()
    expect(field(page, "game")).to_have_value("mod7")


def test_the_next_job_does_not_wait_for_one_that_was_abandoned(new_page, site, service):
    page = new_page(site)
    page.on("dialog", lambda dialog: dialog.accept())
    answered = threading.Event()
    service.fault = lambda call: answered.wait(60)
    field(page, "players").fill("Ann")
    page.get_by_role("button", name="Make the sheets").click()
    press(page, "Use this computer now")
    page.get_by_role("button", name="Roll these again").click()
    expect(page.locator("#table .outcome")).to_contain_text("still busy with an earlier request")
    assert len(service.calls) == 1
    answered.set()


def test_each_piece_of_advice_can_be_followed_where_it_is_shown(new_page, site):
    page = new_page(site)
    field(page, "gms").fill("Cy, Di")
    expect(page.locator("#table-gms-error")).to_contain_text("semicolon")
    field(page, "gms").fill("Cy; Di")
    expect(page.locator("#plan li")).to_have_text(["Cy (game master)", "Di (game master)"])

    field(page, "random_table").fill("d2 Omens\n1 A raven\n2 \U0001faea")
    expect(page.locator("#table-random_table-error")).to_contain_text("write a word")
    field(page, "random_table").fill("")

    field(page, "game").select_option("starforged")
    field(page, "blind").check()
    expect(page.locator("#table-blind-error")).to_contain_text("or strips")
    page.get_by_text("Layout, paper and language").click()  # It is folded again.
    page.get_by_role("button", name="Make the sheets").click()
    expect(page.locator("#table [name=blind]")).to_be_focused()
    field(page, "strips").check()
    expect(page.locator(".error")).to_have_count(0)


def test_on_a_phone_the_tables_that_tell_namesakes_apart_are_whole(new_page, site, run):
    name = "Samantha Wolfeschlegelsteinhausen"
    tables = [f"Saturday afternoon in the long hall by the river: table {n}" for n in (1, 2)]
    Path("list.csv").write_text("Name,Group\n" + "".join(f"{name},{one}\n" for one in tables))
    run("pack list.csv --rolls 5 --source secrets -o fair.zip")
    page = new_page(site, viewport={"width": 320, "height": 640})
    field(page, "roster").set_input_files("list.csv")
    open_pack(page, "fair.zip")
    for place in "#plan", "#members":
        for table in tables:
            shown = page.locator(place).get_by_text(table)
            box = shown.bounding_box()
            assert box["x"] >= 0
            assert box["x"] + box["width"] <= 320
            assert shown.evaluate("e => e.scrollWidth <= e.clientWidth")
