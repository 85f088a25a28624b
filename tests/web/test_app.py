import base64
import html
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

from mod7sheets import load_sheets, verify_file
from mod7sheets.web import app


@pytest.fixture
def client():
    return app.create_app().test_client()


def test_the_body_is_bounded(service, monkeypatch):
    monkeypatch.setattr(app, "MAX_BODY_BYTES", 1000)
    request = {"action": "table", "values": {"game": "mod7", "players": "x" * 1000}}
    reply = app.create_app().test_client().post("/action", json=request)
    assert reply.status_code == 413
    assert service.calls == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Host": "evil.example", "Origin": "http://evil.example"},
        {"Origin": "https://evil.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_requests_from_elsewhere_are_refused(service, client, headers):
    assert client.post("/action", json={"action": "table"}, headers=headers).status_code == 403
    assert client.get("/static/page.js", headers=headers).status_code == 403
    assert service.calls == []


def test_everything_comes_from_the_package(client):
    page = client.get("/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    links = [html.unescape(url) for url in re.findall('(?:href|src)="([^"]*)"', page.text)]
    assert len(links) == 9
    assert all(re.match("/[a-z]", url) and client.get(url).status_code == 200 for url in links)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["auto", "secrets"])  # Only random.org makes them take turns.
def test_twenty_downloads_at_once_are_valid_and_different(service, site, source):
    service.latency = 0.01

    def download(number):
        request = {"action": "table", "values": {"dice": "major", "source": source}}
        answer = requests.post(site + "action", json=request, timeout=60).json()
        path = Path(f"{number}.pdf")
        path.write_bytes(base64.b64decode(answer["downloads"][0][2]))
        if number in (0, 4, 8, 12, 16):  # Some previews run among the downloads.
            assert requests.post(site + "action", json=request | {"action": "plan"}).ok
        return path

    with ThreadPoolExecutor(20) as pool:
        paths = list(pool.map(download, range(20)))
    assert all(map(verify_file, paths))
    sheets = [sheet for path in paths for sheet in load_sheets(path)]
    assert len({sheet.rolls for sheet in sheets}) == 20
    assert {sheet.source for sheet in sheets} == {service.host if source == "auto" else source}
    assert not service.overlapped


def test_a_port_in_use_gets_a_sentence(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        message = refused("serve --port", taken.getsockname()[1])
    assert "in use; choose another (--port)" in message


def test_serve_says_where_the_page_is():
    command = [sys.executable, "-m", "mod7sheets", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            assert "Set up my table" in requests.get(url, timeout=60).text
        finally:
            server.terminate()


def test_serve_without_the_extra_says_what_to_install():
    code = "import sys; sys.modules['waitress'] = None; from mod7sheets.__main__ import *; main()"
    done = subprocess.run([sys.executable, "-c", code, "serve"], capture_output=True, text=True)
    assert done.returncode == 2
    assert 'pip install ".[web]"' in done.stderr
    assert "pipx install" in done.stderr
    assert "uvx" in done.stderr


def test_content_types_are_stated_and_not_guessed(client, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_, **__: ("text/plain", None))
    urls = "/static/page.js", "/static/page.css", "/static/die.svg"
    assert [client.get(url).mimetype for url in urls] == [
        "text/javascript",
        "text/css",
        "image/svg+xml",
    ]
