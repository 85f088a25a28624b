#!/usr/bin/env python3
"""Opens the mod7sheets web page, for someone who has installed Python and nothing else.

Double-click this file on Windows, drag it to Python Launcher on macOS, or run it from IDLE. The
first start downloads what mod7sheets needs into the folder `.start`. Later ones need no network.

An old Python must be able to read this file far enough to say that it is too old, so it uses no
recent syntax. The server runs in this same process, so that closing the window always stops it.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import threading
import webbrowser
from pathlib import Path

OLDEST_PYTHON = (3, 11)
USUAL_PORT = 8707
ANY_FREE_PORT = 0
LINES_SHOWN_OF_A_FAILURE = 8
PROJECT = Path(__file__).resolve().parents[1]


class CannotStartError(Exception):
    """Something that the user can put right. The message says what to do."""


def main() -> int:
    """Set up whatever is missing, and serve the page until the window is closed."""
    try:
        check_python_and_folder()
        packages = installed_packages()
        sys.path[:0] = [str(PROJECT), str(packages)]
        serve_page()
    except KeyboardInterrupt:
        return 130
    except CannotStartError as error:
        wait_after(str(error))
        return 2
    except Exception as error:  # A window that closes at once would show nothing at all.
        wait_after(
            f"mod7sheets could not start ({type(error).__name__}: {error}).\n"
            "Move its folder to a place of your own, such as Documents. If that does not help, "
            "download it again."
        )
        return 2
    return 0


def wait_after(message: str) -> None:
    """Show a message, and keep the window open until it has been read."""
    print(f"\n{message}\n", flush=True)
    try:  # noqa: SIM105
        input("Press Enter to close this window.")
    except (EOFError, KeyboardInterrupt):
        pass


def check_python_and_folder() -> None:
    if sys.version_info < OLDEST_PYTHON:
        have = ".".join(map(str, sys.version_info[:2]))
        need = ".".join(map(str, OLDEST_PYTHON))
        raise CannotStartError(
            f"This is Python {have}, and mod7sheets needs {need} or later.\n"
            "Install the newest Python from python.org, and start this file again."
        )
    # Windows runs a file from inside a zip by copying just that file to a temporary folder.
    if not (PROJECT / "pyproject.toml").is_file():
        raise CannotStartError(
            "The rest of mod7sheets is missing, most likely because it is still inside its zip.\n"
            'Right-click the zip, choose "Extract All", and start this file from the new folder.'
        )


def installed_packages() -> Path:
    """Return the folder of the packages that mod7sheets needs, and first fill it if need be."""
    folder = PROJECT / ".start" / f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    needs = (PROJECT / "pyproject.toml").read_bytes()
    # This is written last, so that a setup which was cut off is done again.
    receipt = folder / "installed-for.toml"
    if not (receipt.is_file() and receipt.read_bytes() == needs):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        install_into(folder)
        receipt.write_bytes(needs)
    return folder


def install_into(folder: Path) -> None:
    """Run pip, and show a dot for each line that it writes."""
    print("Setting up mod7sheets. This needs the internet, and takes a minute or two, just once.")
    options = ["--prefer-binary", "--upgrade", "--no-user", "--no-input", "--retries", "2"]
    pip = subprocess.Popen(
        [sys.executable, "-m", "pip", "install", *options, "--target", str(folder), ".[web]"],
        cwd=PROJECT,
        env=dict(os.environ, PIP_DISABLE_PIP_VERSION_CHECK="1", PYTHONUTF8="1"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    lines = []
    for line in pip.stdout or ():
        lines.append(line.decode("ascii", "replace").replace("\ufffd", "?").rstrip())
        print(".", end="", flush=True)
    print()
    if pip.wait() != 0:
        report = "\n".join(lines[-LINES_SHOWN_OF_A_FAILURE:])
        raise CannotStartError(
            f"{report}\n\n"
            "The setup did not finish. Check that you are online, and start this file again.\n"
            "If it fails again, install the 64-bit Python from python.org, and use that."
        )


def serve_page() -> None:
    # Not at the top, since these need the packages that have only just been installed.
    from mod7sheets.errors import InputError
    from mod7sheets.web.server import serve

    try:
        serve(USUAL_PORT, open_in_browser)
    except InputError as error:
        if error.field != "port":
            raise CannotStartError(str(error)) from None
        serve(ANY_FREE_PORT, open_in_browser)


def open_in_browser(address: str) -> None:
    print(f"mod7sheets is opening in your browser. If it does not, go to {address}")
    print("Leave this window open while you use it. To stop, close this window.", flush=True)
    # In a thread, because with some browsers `open` waits until the browser is closed.
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


if __name__ == "__main__":
    sys.exit(main())
