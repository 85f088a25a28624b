import gc
import os
import queue
import shutil
import socketserver
import threading

import pytest
from click.testing import CliRunner

from mod7sheets.cli.program import program
from mod7sheets.sources import randomorg
from mod7sheets.web.server import serve

from standin import StandIn

gc.set_threshold(100_000)  # As the program does. Reading PDFs back makes many small objects.


@pytest.fixture(scope="session")
def dead_url():
    """A port on loopback that hangs up at once. On macOS, one that does not listen would hang."""
    with socketserver.TCPServer(("127.0.0.1", 0), socketserver.BaseRequestHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}"
        server.shutdown()


@pytest.fixture(autouse=True)
def sandbox(monkeypatch, tmp_path, dead_url):
    """An empty folder to work in, and no way to the real random.org, also for a subprocess."""
    for name in list(os.environ):
        if name.startswith(("MOD7SHEETS_", "RANDOM_ORG_", "SOURCE_DATE_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("MOD7SHEETS_RANDOM_ORG_URL", dead_url)
    monkeypatch.setenv("MOD7SHEETS_PAPER", "a4")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Each subprocess would compile.
    monkeypatch.setattr(randomorg, "_channels", {})
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def service(monkeypatch):
    with StandIn() as server:
        monkeypatch.setenv("MOD7SHEETS_RANDOM_ORG_URL", server.url)
        yield server


@pytest.fixture(params=["keyless", "keyed"])
def either_api(request, service, monkeypatch):
    if request.param == "keyed":
        monkeypatch.setenv("RANDOM_ORG_API_KEY", service.key)
    return service


@pytest.fixture
def run():
    """Run a command, given as words in a string and then any single arguments."""

    def run(words, *more, code=0):
        arguments = [*words.split(), *map(str, more)]
        result = CliRunner().invoke(program, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run


@pytest.fixture
def refused(run, tmp_path):
    """Run a command that must fail and leave the disk as it was. Gives the refusal."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def refused(words, *more, code=2, doubts=1):
        before = files()
        result = run(words, *more, code=code)
        assert files() == before
        assert result.stdout == ""
        lines = [line for line in result.stderr.splitlines() if not line.startswith("Warning")]
        assert all(line.startswith(("Error: ", "  Try: ", "  Or: ")) for line in lines)
        assert sum(line.startswith("Error") for line in lines) == doubts
        return "\n".join(lines)

    return refused


@pytest.fixture(scope="session")
def server():
    """The address of the web page. It runs in this process, and so has each test's settings."""
    addresses = queue.Queue()
    threading.Thread(target=serve, args=[0, addresses.put], daemon=True).start()
    return addresses.get(timeout=60)


@pytest.fixture
def site(service, server):
    """The page, using the stand-in."""
    return server


@pytest.fixture(scope="session")
def require():
    """Skip a test that needs something which is not installed. In CI that is a failure."""

    def require(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs {what}.")
        return found

    return require


@pytest.fixture(scope="session")
def tools(require):
    for name in "gs", "qpdf", "pdfunite", "zip":
        require(shutil.which(name), name)
