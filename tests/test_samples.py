import json
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest

from mod7sheets import list_games

import reader

SAMPLES = Path(__file__).parents[1] / "sample_output"


def built_files(folder):
    kinds = ".pdf", ".png", ".json"
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.suffix in kinds)


def content(path):
    """What a PDF shows and carries. Its bytes also depend on the version of ReportLab."""
    if path.suffix == ".json":
        return json.loads(path.read_bytes()) | {"sha256": None}
    document = pypdfium2.PdfDocument(path)
    looks = [bytes(page.render(grayscale=True).buffer) for page in document]
    return looks, reader.records(path)


@pytest.mark.slow
def test_the_gallery_is_what_the_program_makes_today(tmp_path):
    subprocess.run([sys.executable, SAMPLES / "build.py", tmp_path], check=True)
    assert built_files(SAMPLES) == built_files(tmp_path)
    stale = []
    for name in built_files(SAMPLES):
        kept, fresh = SAMPLES / name, tmp_path / name
        # A thumbnail is drawn from its PDF in the same run, and varies with the renderer.
        differs = name.suffix != ".png" and kept.read_bytes() != fresh.read_bytes()
        if differs and content(kept) != content(fresh):
            stale.append(str(name))
    assert stale == [], "Run: python sample_output/build.py"


def test_the_gallery_is_small_and_each_main_download_has_ten_seeded_sheets():
    assert sum((SAMPLES / name).stat().st_size for name in built_files(SAMPLES)) < 5_000_000
    for name in (f"{d}-{p}.pdf" for d in ("major", "minor", "d6") for p in ("a4", "letter")):
        sheets = reader.recorded_sheets(SAMPLES / name)
        assert len({sheet["id"] for sheet in sheets}) == 10
        assert {sheet["source"] for sheet in sheets} == {"seed"}


def test_the_gallery_shows_every_game():
    page = (SAMPLES / "README.md").read_text("utf-8")
    for game in list_games():
        assert f"games/{game.name}-letter.pdf" in page
        assert f"games/{game.name}.png" in page
