"""webapp/start.py, as someone who has only installed Python starts it."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NO_NETWORK = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "BROWSER": f"{sys.executable} -c 0 %s"}


@pytest.fixture
def download():
    """The project, extracted into a folder with spaces in its name."""
    folder = Path("My games/mod7sheets main").absolute()
    for name in "mod7sheets", "templates", "webapp":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    return folder


def started(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    environment = os.environ | NO_NETWORK
    return subprocess.Popen([sys.executable, *arguments], text=True, env=environment, **pipes)


def last_words(*arguments):
    """What a start that fails says. It must wait for Enter before it ends."""
    with started(*arguments) as process:
        said = ""
        while not said.endswith("Press Enter to close this window."):
            letter = process.stdout.read(1)
            assert letter, said
            said += letter
        assert process.poll() is None
        process.communicate("\n")
    assert process.returncode == 2
    return said


def test_a_start_from_inside_the_zip_says_to_extract_it():
    Path("Temp/webapp").mkdir(parents=True)
    assert "Extract All" in last_words(shutil.copy(ROOT / "webapp/start.py", "Temp/webapp"))


def test_an_old_python_is_told_to_get_a_new_one():
    as_old = (
        "import runpy, sys; sys.version_info = 3, 9; runpy.run_path(sys.argv[1], {}, '__main__')"
    )
    assert "This is Python 3.9" in last_words("-c", as_old, ROOT / "webapp/start.py")


@pytest.mark.slow
def test_a_setup_that_fails_says_what_to_do_and_is_not_taken_as_done(download):
    assert "Check that you are online" in last_words(download / "webapp/start.py")
    assert list(download.glob(".start/*/installed-for.toml")) == []


@pytest.mark.slow
def test_a_later_start_serves_the_page_with_no_network_also_beside_another(download):
    # The tests' own packages stand in for those that the first start would have installed.
    packages = download / ".start" / f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    packages.mkdir(parents=True)
    shutil.copy(download / "pyproject.toml", packages / "installed-for.toml")
    windows = [started(download / "webapp/start.py") for _ in range(2)]
    try:
        addresses = {re.search(r"http://\S+", one.stdout.readline())[0] for one in windows}
        assert len(addresses) == 2
        for address in addresses:
            with urllib.request.urlopen(address) as page:
                assert b"Set up my table" in page.read()
    finally:
        for window in windows:
            window.kill()
            window.communicate()
