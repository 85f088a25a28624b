"""Time the single-file page in Chromium, offline: python benchmarks/page.py [FILE]"""

import shutil
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

BUILT = Path(__file__).parents[1] / "dist/mod7sheets.html"
NO_NETWORK = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]
MAX_SECONDS = {"the form can be used": 1, "the first PDF": 6, "a later table of six": 1}
MAX_MB = 18


def make_table(page: Page) -> None:
    with page.expect_download(timeout=60_000):
        page.get_by_role("button", name="Make the sheets").click()


def seconds(page: Page, file: Path) -> list[float]:
    """Return a time for each entry of MAX_SECONDS: two from opening the file, and one
    from a click.
    """
    page.on("dialog", lambda dialog: dialog.accept())  # The first pack is not saved.
    start = time.perf_counter()
    page.goto(file.resolve().as_uri(), wait_until="commit")
    page.wait_for_selector("#cannot-run", state="hidden")
    page.locator("#table [name=players]").fill("A\nB\nC\nD\nE")
    form = time.perf_counter() - start
    page.locator("#table [name=gms]").fill("F")
    page.get_by_text("Where the numbers come from").click()
    page.locator("[name=source]").select_option("secrets")
    make_table(page)
    first = time.perf_counter() - start
    page.locator("#table [name=gms]").fill("G")
    page.locator("#plan:not(.stale)").get_by_text("G (game master)").wait_for()
    start = time.perf_counter()
    make_table(page)
    return [form, first, time.perf_counter() - start]


if __name__ == "__main__":
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else BUILT
    runs = []
    with sync_playwright() as playwright:
        for _ in range(5):
            with playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=NO_NETWORK
            ) as browser:
                runs.append(seconds(browser.new_page(offline=True), path))
    figures = {what: median(run[n] for run in runs) for n, what in enumerate(MAX_SECONDS)}
    size = path.stat().st_size / 1e6
    print(f"size: {size:.1f} MB (at most {MAX_MB})")
    for what, figure in figures.items():
        print(f"{what}: {figure:.2f} s (at most {MAX_SECONDS[what]})")
    sys.exit(size > MAX_MB or any(figures[what] > MAX_SECONDS[what] for what in MAX_SECONDS))
