import sys
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import pytest

from mod7sheets import Order, Source, deal_sheets, load_sheets, save_pack
from mod7sheets.saving import filenames


@pytest.mark.parametrize("names", list(permutations(["ann", "Ann"])), ids=" then ".join)
def test_a_packs_file_names_differ_in_more_than_letter_case(names):
    """Windows and macOS would take ann.pdf and Ann.pdf for one file."""
    orders = [Order(holder=name, rolls=5) for name in names]
    save_pack(deal_sheets(orders, Source("secrets")), "table")
    files = {path.name.casefold() for path in Path("table").glob("*.pdf")}
    assert files == {"ann.pdf", "ann-2.pdf", "print-all.pdf"}


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_awkward_names_give_safe_and_distinct_files():
    holders = ["../x", "CON", "a/b", "a\\b", "Ann", "ann", "ann-2", "print-all", "...", "x" * 80]
    orders = [Order(holder=name, rolls=5) for name in holders]
    save_pack(deal_sheets(orders, Source("secrets")), "table")
    assert names(".") == ["table"]
    assert names("table") == [
        *("Ann.pdf", "CON-sheets.pdf", "a-b-2.pdf", "a-b.pdf", "ann-2-2.pdf", "ann-2.pdf"),
        *("manifest.json", "print-all-2.pdf", "print-all.pdf", "sheets.pdf", "x.pdf"),
        "x" * 48 + ".pdf",
    ]
    assert [sheet.holder for sheet in load_sheets("table")] == holders


@pytest.mark.parametrize("command", ["pack -o con", "pack -o Con.zip", "sheet -o nul.pdf"])
def test_windows_says_why_a_devices_name_will_not_do(refused, monkeypatch, command):
    monkeypatch.setattr(filenames, "sys", SimpleNamespace(platform="win32"))
    assert "for a device; choose another, such as" in refused(f"{command} --source secrets")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids the name.")
def test_other_systems_allow_such_a_name(run):
    run("pack -o con --rolls 5 --source secrets")
    assert Path("con/manifest.json").is_file()
