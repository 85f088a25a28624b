"""Make the whole program as one web page: python webapp/build.py [FILE]

It needs this project installed, and Node.js. Downloads are kept in dist/downloads. If
MOD7SHEETS_RANDOM_ORG_URL is set, the page asks that server on this computer in place of random.org.
"""

import base64
import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

import uharfbuzz

from mod7sheets import __version__
from mod7sheets.web.page import FOLDER, SCRIPTS, render_page

PYODIDE = "314.0.8"
WHEELS_FOR = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
# The page can reach nothing but random.org, or a stand-in on this computer.
POLICY = (
    "default-src 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'; base-uri 'none'; "
    "connect-src data: blob: https://www.random.org http://127.0.0.1:*"
)
PARTS = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide-lock.json",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "packages.zip",
)
# Files in the wheels that the page never loads, and that are left out to keep it small.
UNUSED = re.compile(
    r"reportlab/(fonts|graphics|platypus)/|pypdfium2(_cli|/_cli)/|\.pyi$"
    r"|font_source_sans_pro/files/(?!SourceSansPro-(Regular|Semibold)\.ttf)"
)
LICENCE = re.compile(r"(?i)licen[sc]e|copying|notice")
FONT_LICENCE_NAMES = (0, 13, 14)  # In OpenType's name table: copyright, licence, licence's URL.


def download() -> Path:
    """Fetch the wheels and Pyodide, once for each set of versions, and give their folder."""
    requirements = HERE / "requirements.txt"
    key = hashlib.sha256(PYODIDE.encode() + requirements.read_bytes()).hexdigest()[:12]
    folder = ROOT / "dist/downloads" / key
    if not (folder / "complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        npm = shutil.which("npm") or sys.exit("This needs npm, to fetch Pyodide; install Node.js.")
        pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*pip, *WHEELS_FOR, "-r", requirements, "-d", folder], check=True)
        subprocess.run(
            [npm, "pack", "--silent", f"pyodide@{PYODIDE}"],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        (folder / "complete").touch()
    return folder


def package_files(downloads: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the path and content of each file of this package and of those that it needs."""
    for wheel in sorted(downloads.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if not name.endswith("/"):
                    yield name, archive.read(name)
    for folder, prefix in (
        (ROOT / "mod7sheets", "mod7sheets"),
        (ROOT / "templates", "mod7sheets/templates"),
    ):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield f"{prefix}/{path.relative_to(folder).as_posix()}", path.read_bytes()
    yield "PIL/__init__.py", b"Image = None\n"  # ReportLab imports Pillow, but we draw no pictures.


def compiled_parts(bill_of_materials: bytes) -> str:
    """Return a line for each part that a wheel has built in, such as calamine's Rust crates."""
    lines = ["The texts of these licences are under Pyodide, above, and under pypdfium2, below."]
    for part in json.loads(bill_of_materials)["components"]:
        if part.get("scope") != "excluded":
            terms = " ".join(entry["expression"] for entry in part["licenses"])
            authors = re.sub(r" <.*?>", "", part.get("author") or "its authors")
            lines.append(f"{part['name']} {part['version']}, copyright {authors}: {terms}")
    return "\n".join(lines)


def licences(files: dict[str, bytes]) -> str:
    """Return the page's footer, with the licence of each part that is built into it."""
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    if not python.exists():
        python = Path(sys.base_prefix, "LICENSE.txt")
    texts = {
        f"mod7sheets {__version__}": (ROOT / "LICENSE").read_text("utf-8"),
        f"Pyodide {PYODIDE}": (HERE / "notices.txt").read_text("utf-8"),
    }
    texts["CPython"] = python.read_text("utf-8")
    font = uharfbuzz.Face(files["font_source_sans_pro/files/SourceSansPro-Regular.ttf"])
    texts["Source Sans Pro"] = "\n\n".join(font.get_name(n) or "" for n in FONT_LICENCE_NAMES)
    for name, content in files.items():
        if name.endswith(".cyclonedx.json"):
            texts[f"Parts of {name.partition('.dist-info')[0]}"] = compiled_parts(content)
        elif (
            LICENCE.search(name)
            and not name.endswith(".py")
            and not name.startswith("reportlab/fonts")
        ):
            texts[name] = content.decode("utf-8", "replace")
    body = "".join(
        f"<h3>{escape(name)}</h3><pre>{escape(text)}</pre>" for name, text in texts.items()
    )
    return (
        "<footer><details><summary>Licences</summary><h2>What is in this file</h2>"
        f"{body}</details></footer>"
    )


def parts(downloads: Path, files: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of the worker, and then of all that it needs, in gzip."""
    yield "worker.js", (HERE / "worker.js").read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with tarfile.open(next(downloads.glob("*.tgz"))) as pyodide:
            for member in pyodide:
                if file := pyodide.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(file.read())
        with zipfile.ZipFile(folder / "packages.zip", "w") as packages:
            for name, content in files.items():
                if not (UNUSED.search(name) or ".dist-info/" in name):
                    packages.writestr(zipfile.ZipInfo(name), content)
        subprocess.run(["node", HERE / "precompile.mjs", folder], check=True)
        for name in "python_stdlib.zip", "packages.zip":
            (folder / f"new-{name}").replace(folder / name)
        for name in PARTS:
            yield name, gzip.compress((folder / name).read_bytes(), 6, mtime=0)


def build(target: Path) -> None:
    downloads = download()
    static = FOLDER / "static"
    files = dict(package_files(downloads))
    icon = base64.b64encode((static / "die.svg").read_bytes()).decode()
    head = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="random-org" content="{escape(os.environ.get("MOD7SHEETS_RANDOM_ORG_URL", ""))}">
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{(static / "page.css").read_text("utf-8")}</style>"""
    # The scripts come before the large parts, so that the form works while those are read.
    tail = [
        f"<script>{path.read_text('utf-8')}</script>"
        for path in (HERE / "backend.js", *(static / name for name in SCRIPTS))
    ]
    tail.append(licences(files))
    for name, content in parts(downloads, files):
        text = base64.b64encode(content).decode()
        tail.append(f'<script type="text/plain" data-part="{name}">{text}</script>')
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(render_page(head, "\n".join(tail)).encode())
    print(f"Wrote {target}: {target.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    build(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "dist/mod7sheets.html")
