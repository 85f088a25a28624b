"""Using the page as a person would, through Playwright."""

import base64
from pathlib import Path

from playwright.sync_api import expect

from mod7sheets import load_sheets

SEED = "six words that have nothing in common"


def field(page, name, form="table"):
    own = page.locator(f"[name='{name}']")
    for closed in page.locator(f"#{form} details:not([open])", has=own).all():
        closed.locator("summary").click()
    return page.locator(f"#{form} [name='{name}']")


def download(page, act):
    with page.expect_download() as event:
        act()
    event.value.save_as(path := Path(event.value.suggested_filename).resolve())
    return path


def press(page, name):
    return download(page, page.get_by_role("button", name=name).first.click)


def settle(page):
    expect(page.locator("form.busy")).to_have_count(0)


def open_pack(page, *paths):
    page.locator("[name=opened]").set_input_files(paths)
    expect(page.locator("#pack")).to_be_visible()
    settle(page)


def add(page, name):
    field(page, "players", "add").fill(name)
    return press(page, "Add the newcomers")


def choose(page, job, *names):
    """Tick some people, and choose what is to be done for them."""
    page.get_by_role("button", name="nobody").click()
    for name in names:
        page.locator("#members").get_by_label(name, exact=True).check()
    field(page, "job", "people").select_option(job)


def do_job(page):
    return download(page, page.locator("#do-job").click)


def top_up(page, name):
    choose(page, "more", name)
    return do_job(page)


def reprint(page, *names):
    choose(page, "reprint", *names)
    return do_job(page)


def remove(page, name):
    choose(page, "remove", name)
    page.get_by_role("button", name="Remove from the pack").click()
    expect(page.locator("#people .outcome")).to_contain_text("Left the pack")


def members(page):
    return page.locator("#members bdi")


def drop(page, *paths, on="#open .drop"):
    files = [
        [Path(path).name, base64.b64encode(Path(path).read_bytes()).decode()] for path in paths
    ]
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, text] of files) {
                const bytes = Uint8Array.from(atob(text), c => c.charCodeAt(0));
                transfer.items.add(new File([bytes], name));
            }
            return transfer;
        }""",
        files,
    )
    page.dispatch_event(on, "drop", {"dataTransfer": transfer})


def drop_for_real(page, path, on):
    """As a file manager does, which a folder needs."""
    page.locator(on).scroll_into_view_if_needed()
    box = page.locator(on).bounding_box()
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(Path(path).resolve())], "dragOperationsMask": 1}
    place = {"x": box["x"] + 8, "y": box["y"] + 8}
    for kind in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": kind, "data": data} | place)


def ids(path):
    return [sheet.id for sheet in load_sheets(path)]


def names(path):
    return list(dict.fromkeys(sheet.holder for sheet in load_sheets(path, with_left=False)))
