import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
# Chromium is outside pytest's guard on sockets, so it is told to reach nothing but loopback.
QUIET = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

expect.set_options(timeout=25_000)


@pytest.fixture(scope="session")
def browser(require):
    chromium = require(shutil.which("chromium") or shutil.which("chromium-browser"), "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def single_file(require, service):
    """A copy of the built page that asks the stand-in in place of random.org."""
    built = ROOT / "dist/mod7sheets.html"
    require(built.exists(), "the built page (python webapp/build.py)")
    before, _, after = built.read_bytes().partition(b'<meta name="random-org" content="')
    assert after
    Path("page.html").write_bytes(before + _ + service.url.encode() + after[after.index(b'"') :])
    return Path("page.html").resolve().as_uri()


@pytest.fixture
def new_page(browser):
    contexts, errors = [], []

    def new_page(url, **options):
        contexts.append(browser.new_context(locale="en-GB", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def violations(require):
    """What axe-core finds on a page."""
    script = ROOT / "dist/tools/node_modules/axe-core/axe.min.js"
    require(script.exists(), "axe-core (npm install --prefix dist/tools axe-core)")

    def violations(page):
        page.evaluate(script.read_text("utf-8"))
        found = page.evaluate("axe.run()")
        assert found["passes"]
        return [(one["id"], one["nodes"][0]["html"]) for one in found["violations"]]

    return violations
