import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import reader

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
def test_the_wheel_has_all_that_the_program_needs(tmp_path):
    """Offline, on this environment's dependencies. `.ci/installs` tries clean ones."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("site")
    code = """
import mod7sheets as m
import pytest

from mod7sheets.web.app import create_app
names = "standard", "dense", "large-print", "pocket"
orders = [m.Order(rolls=5, style=m.Style(name)) for name in names]
m.save_sheets(m.deal_sheets(orders, m.Source("secrets")), "out.pdf")
client = create_app().test_client()
print(m.__file__, *(client.get(url).status_code for url in ("/", "/static/page.css")))
"""
    site = tmp_path / "site"
    said = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": str(site)}, text=True
    )
    assert said.strip() == f"{site / 'mod7sheets/__init__.py'} 200 200"
    assert len(reader.rolls("out.pdf")) == 20
    assert (site / "mod7sheets/py.typed").is_file()
