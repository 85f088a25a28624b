"""Make the whole program as one web page: python webapp/build.py [FILE]

It needs this project installed, and npm. Downloads are kept in dist/downloads. If
MOD7SHEETS_RANDOM_ORG_URL is set, the page asks that server on this computer in place of random.org.
"""

import base64
import gzip
import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

from mod7sheets import __version__
from mod7sheets.web.page import FOLDER, render_page

PYODIDE = "314.0.8"
WHEELS_FOR = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
# The page can reach nothing but random.org, or a stand-in on this computer.
POLICY = (
    "default-src 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'; base-uri 'none'; "
    "connect-src data: blob: https://www.random.org http://127.0.0.1:*"
)
UNUSED = re.compile(
    r"reportlab/(fonts|graphics|platypus)/|pypdfium2(_cli|/_cli)/|\.pyi$"
    r"|font_source_sans_pro/files/(?!SourceSansPro-(Regular|Semibold)\.ttf)"
)
LICENCE = re.compile(r"(?i)licen[sc]e|copying|notice")
PYODIDE_NOTICE = f"""Pyodide {PYODIDE} is included unchanged, under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/). Its source is at https://github.com/pyodide/pyodide. It holds
CPython, under the licence below, and Emscripten's runtime, under the MIT licence."""


def download() -> Path:
    requirements = HERE / "requirements.txt"
    key = hashlib.sha256(PYODIDE.encode() + requirements.read_bytes()).hexdigest()[:12]
    folder = ROOT / "dist/downloads" / key
    if not (folder / "complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        npm = shutil.which("npm") or sys.exit("This needs npm, to fetch Pyodide; install Node.js.")
        pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*pip, *WHEELS_FOR, "-r", requirements, "-d", folder], check=True)
        subprocess.run([npm, "pack", "--silent", f"pyodide@{PYODIDE}"], cwd=folder, check=True)
        (folder / "complete").touch()
    return folder


def package_files(downloads: Path) -> Iterator[tuple[str, bytes]]:
    for wheel in sorted(downloads.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            yield from (
                (name, archive.read(name)) for name in archive.namelist() if name[-1] != "/"
            )
    for folder, prefix in (
        (ROOT / "mod7sheets", "mod7sheets"),
        (ROOT / "templates", "mod7sheets/templates"),
    ):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield f"{prefix}/{path.relative_to(folder).as_posix()}", path.read_bytes()
    yield "PIL/__init__.py", b"Image = None\n"  # ReportLab imports Pillow, but we draw no pictures.


def licences(files: dict[str, bytes]) -> str:
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    texts = {
        f"mod7sheets {__version__}": (ROOT / "LICENSE").read_text("utf-8"),
        "Pyodide": PYODIDE_NOTICE,
    }
    texts["CPython"] = (
        python if python.exists() else Path(sys.base_prefix, python.name)
    ).read_text("utf-8")
    for name, content in files.items():
        if (
            LICENCE.search(name)
            and not name.endswith(".py")
            and not name.startswith("reportlab/fonts")
        ):
            texts[name] = content.decode("utf-8", "replace")
    body = "".join(
        f"<h3>{escape(name)}</h3><pre>{escape(text)}</pre>" for name, text in texts.items()
    )
    return f"<footer><details><summary>Licences</summary><h2>What is in this file</h2>{body}</details></footer>"


def parts(downloads: Path, files: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """Scripts as they are, and the rest in gzip, which the browser can unpack."""
    with tarfile.open(next(downloads.glob("*.tgz"))) as archive:
        pyodide = {Path(m.name).name: f.read() for m in archive if (f := archive.extractfile(m))}
    yield "worker.js", (HERE / "worker.js").read_bytes()
    yield from ((name, pyodide[name]) for name in ("pyodide.mjs", "pyodide.asm.mjs"))
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    yield "pyodide-lock.json", json.dumps(lock).encode()
    packages = io.BytesIO()
    with zipfile.ZipFile(packages, "w") as archive_of_packages:
        for name, content in files.items():
            if not (UNUSED.search(name) or ".dist-info/" in name):
                archive_of_packages.writestr(zipfile.ZipInfo(name), content)
    pyodide["packages.zip"] = packages.getvalue()
    for name in "pyodide.asm.wasm", "python_stdlib.zip", "packages.zip":
        yield name, gzip.compress(pyodide[name], 6, mtime=0)


def build(target: Path) -> None:
    downloads, static = download(), FOLDER / "static"
    files = dict(package_files(downloads))
    icon = base64.b64encode((static / "die.svg").read_bytes()).decode()
    head = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="random-org" content="{escape(os.environ.get("MOD7SHEETS_RANDOM_ORG_URL", ""))}">
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{(static / "page.css").read_text("utf-8")}</style>"""
    # The scripts come before the large parts, so that the form works while those are read.
    tail = [
        f"<script>{path.read_text('utf-8')}</script>"
        for path in (HERE / "backend.js", static / "page.js")
    ]
    tail.append(licences(files))
    for name, content in parts(downloads, files):
        tail.append(
            f'<script type="text/plain" data-part="{name}">{base64.b64encode(content).decode()}</script>'
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(render_page(head, "\n".join(tail)).encode())
    print(f"Wrote {target}: {target.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist/mod7sheets.html")
