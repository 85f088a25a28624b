import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from mod7sheets import load_sheets, verify_file

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Chromium is outside pytest's guard on sockets, so it is told to reach nothing but loopback.
QUIET = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"),
    reason="The browser tests need chromium on the PATH.",
)


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "CI must not skip the browser tests."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def download(page, act):
    with page.expect_download() as event:
        act()
    event.value.save_as(path := os.path.abspath(event.value.suggested_filename))  # noqa: PTH100
    assert verify_file(path)
    return path


def test_filling_the_form_changes_the_preview_and_gives_a_pdf_and_a_pack(browser, site, service):
    page, complaints = browser.new_page(), []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(site)
    preview = page.locator("#preview")
    expect(preview).to_have_js_property("naturalHeight", 1415)  # A4

    page.get_by_label("Dice").fill("d20")
    page.get_by_label("Layout").select_option("Large print")
    page.get_by_label("Paper").select_option("Letter")
    expect(preview).to_have_js_property("naturalHeight", 1295, timeout=30_000)
    assert service.calls == []

    button = page.get_by_role("button", name="Download these sheets")
    (sheet,) = load_sheets(download(page, button.click))
    assert (sheet.dice.name, sheet.length, sheet.style.paper) == ("d20", 300, "letter")
    expect(page.get_by_role("status")).to_contain_text(f"Source: {service.host} (1 sheet)")

    page.get_by_label("Names").fill("Ann\nZoë")
    page.get_by_label("Blind sheets").check()
    pack = download(page, button.click)
    assert pack.endswith(".zip")
    assert [(s.holder, s.blind) for s in load_sheets(pack)] == [("Ann", True), ("Zoë", True)]
    assert complaints == []


def test_it_works_on_a_phone_by_keyboard_and_without_javascript(browser, site):
    page = browser.new_page(java_script_enabled=False, viewport={"width": 320, "height": 640})
    page.goto(site)
    boxes = [part.bounding_box() for part in page.locator("main *:visible").all()]
    assert max(box["x"] + box["width"] for box in boxes) <= 320
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    (sheet,) = load_sheets(download(page, lambda: page.keyboard.press("Enter")))
    assert sheet.dice.name == "minor"
