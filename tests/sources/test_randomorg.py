import ctypes
import gzip
import json
import ssl
import sys
import threading
import tracemalloc
from collections import Counter
from pathlib import Path

import pytest
import trustme
import truststore

from mod7sheets import InputError, Order, Source, deal_sheets, load_sheets, parse_dice
from mod7sheets.sheets.kind import PLAIN
from mod7sheets.sheets.sampling import draw
from mod7sheets.sources.http import may_follow
from mod7sheets.sources.randomorg import connect
from mod7sheets.sources.supply import Request

import reader
from standin import BYTES, StandIn

OUTAGE = "<html><h1>Down for 10 minutes</h1>\n12\n34\n56\n</html>"


def on_bytes(fault):
    """Let the question about the quota pass, and spoil the request for bytes."""
    return lambda call: call.size and fault(call)


FAILURES = {
    "outage page, 200": lambda call: call.reply(OUTAGE),
    "outage page, 503": lambda call: call.reply(OUTAGE, 503),
    "outage page for the bytes": on_bytes(lambda call: call.reply(OUTAGE)),
    "503": lambda call: call.reply("Error: The server is busy", 503),
    "503 with good numbers": on_bytes(lambda c: c.reply(BYTES[: c.size].hex(" "), 503)),
    "403 from the front door": lambda call: call.reply(OUTAGE, 403),
    "short": on_bytes(lambda call: call.numbers(BYTES[: call.size - 1])),
    "long": on_bytes(lambda call: call.numbers(BYTES[: call.size + 1])),
    "huge": on_bytes(lambda call: call.reply("1f\n" * 400_000)),
    "empty": on_bytes(lambda call: call.reply("")),
    "cut off": on_bytes(lambda call: call.reply("1f\n", **{"Content-Length": 9999})),
    "not numbers": on_bytes(lambda call: call.reply("zz\n" * call.size)),
    "out of range": on_bytes(lambda c: c.reply("100 " + BYTES[1 : c.size].hex(" "))),
    "stuck": on_bytes(lambda call: call.numbers(b"\x04" * call.size)),
    "odd JSON": on_bytes(lambda call: call.reply('{"result": {"random": {"data": [7]}}}')),
    "quota gone meanwhile": on_bytes(lambda call: call.out_of_quota()),
    "redirect in circles": lambda call: call.reply("", 302, Location=call.path),
    "reset": lambda call: call.reset(),
    "hang": lambda call: call.hang(),
    "hang for the bytes": on_bytes(lambda call: call.hang()),
    "dripping body": on_bytes(lambda call: call.drip()),
    "dripping header": on_bytes(lambda call: call.drip(b"HTTP/1.0 200 OK\r\nX: ")),
}


@pytest.mark.slow
@pytest.mark.parametrize("failure", FAILURES)
def test_auto_falls_back_with_a_true_label_and_one_warning(either_api, run, failure):
    either_api.fault = FAILURES[failure]
    result = run("sheet --rolls 40 --timeout 0.3 -o out.txt")
    (warning,) = result.stderr.splitlines()
    assert warning.startswith(f"Warning: {either_api.host} ")
    assert "secrets" in warning
    assert "<" not in warning
    assert either_api.key not in result.output
    assert "Rolled by this computer's secure generator" in result.stdout
    assert Path("out.txt").read_text("utf-8").count("(secrets)") == 2
    assert len(either_api.calls) <= (4 if "redirect" in failure else 2)


@pytest.mark.slow
@pytest.mark.parametrize("failure", FAILURES)
def test_random_org_by_name_fails_and_writes_nothing(either_api, refused, failure):
    either_api.fault = FAILURES[failure]
    message = refused("sheet --source random.org --rolls 40 --timeout 0.3", code=3)
    assert "<" not in message
    assert either_api.key not in message


def test_an_unreachable_service_gives_sheets_labelled_secrets(run, refused):
    assert "could not be reached" in refused("sheet --source random.org", code=3)
    assert "could not be reached" in refused("quota", code=3)
    assert run("sheet -o out.pdf").stderr.count("Warning") == 1
    assert reader.text("out.pdf").count("(secrets)") == 2
    assert [sheet["source"] for sheet in reader.recorded_sheets("out.pdf")] == ["secrets"] * 2


def test_the_library_warns_of_a_fallback():
    with pytest.warns(UserWarning, match="secrets") as heard:
        deal_sheets(Order(count=3))
    assert len(heard) == 1


@pytest.mark.slow
def test_the_printed_rolls_are_those_that_the_bytes_give(either_api, run):
    result = run("sheet -o out.pdf")
    stream = iter(BYTES)
    expected = [draw(stream, parse_dice(name), 1000, PLAIN) for name in ("major", "minor")]
    panels = reader.panels("out.pdf")
    assert [panel.rolls() for panel in panels] == expected
    assert all(f"Source: {either_api.host} ·" in panel.text for panel in panels)
    assert result.stderr == ""
    assert f"Rolled by {either_api.host}." in result.stdout
    assert b"random.org" not in reader.everything("out.pdf")
    assert either_api.key.encode() not in reader.everything("out.pdf")


@pytest.mark.parametrize(("count", "requests", "bits"), [(1, 2, 3.1), (100, 6, 2.9)])
def test_requests_are_few_and_bits_are_not_wasted(either_api, count, requests, bits):
    deal_sheets(Order(count=count), Source("random.org"))
    assert len(either_api.calls) <= requests
    assert 8 * either_api.given / (1000 * count) <= bits


def test_blind_and_large_dice_are_fetched_in_one_request_too(service):
    deal_sheets([Order(blind=True), Order("100d6"), Order("d20", blind=True)], Source("random.org"))
    assert len(service.calls) == 2


def test_a_job_past_the_quota_is_refused_before_any_is_spent(either_api, refused):
    either_api.quota = 5000
    assert "too little quota (5,000 bits" in refused("sheet --source random.org", code=3)
    assert either_api.given == 0


def test_nothing_is_asked_for_while_the_quota_is_negative(service, run):
    service.quota = -100
    assert "quota" in run("sheet").stderr
    assert len(service.calls) == 1


def test_a_short_quota_makes_the_first_sheets_and_secrets_the_rest(either_api, run):
    either_api.quota = 7000
    result = run("pack --player Ann --player Bo --player Cy --gm Di -o table")
    sources = [either_api.host] * 2 + ["secrets"] * 2
    manifest = json.loads(Path("table/manifest.json").read_bytes())
    assert [sheet["source"] for sheet in manifest["sheets"]] == sources
    panels = reader.panels("table/print-all.pdf")
    assert [source in panel.text for source, panel in zip(sources, panels, strict=True)] == [
        True
    ] * 4
    assert f"Rolled partly by {either_api.host} and partly by this computer" in result.stdout
    assert result.stderr.count("Warning") == 1


def test_a_sheet_in_hand_starts_again_when_the_quota_ends_unannounced(service, run):
    service.fault = lambda call: service.given and call.out_of_quota()
    assert run("pack --dice major --count 40 -o big").stderr.count("Warning") == 1
    sheets, stream = load_sheets("big"), iter(BYTES)
    true = [draw(stream, sheet.dice, 1000, PLAIN) for sheet in sheets]
    assert Counter(sheet.source for sheet in sheets) == {service.host: 28, "secrets": 12}
    for sheet, rolls in zip(sheets, true, strict=True):
        assert (sheet.rolls[:50] == tuple(rolls[:50])) == (sheet.source == service.host)
    assert len(service.calls) == 3


@pytest.mark.parametrize("code", [400, 401, 402, 403, 404, 405])
def test_a_fault_of_the_key_is_named_without_showing_the_key(
    service, monkeypatch, run, refused, code
):
    monkeypatch.setenv("RANDOM_ORG_API_KEY", service.key)
    service.fault = lambda call: call.error(code)
    for said in refused("sheet --source random.org", code=3), run("sheet --rolls 5").stderr:
        assert "key" in said
        assert service.key not in said


def test_403_from_the_front_door_is_not_blamed_on_the_quota(either_api, refused):
    either_api.fault = lambda call: call.reply('{"error": {"code": 403}}', 403)
    message = refused("sheet --source random.org", code=3)
    assert "HTTP 403" in message
    assert "quota" not in message


def test_a_redirect_within_the_service_is_followed(either_api):
    def moved(call):
        if call.path.startswith("/new"):
            call.path = call.path.removeprefix("/new")
            return False
        return call.reply("", 301, Location=f"/new{call.path}")

    either_api.fault = moved
    (sheet,) = deal_sheets(Order(), Source("random.org"))
    assert list(sheet.rolls) == draw(iter(BYTES), sheet.dice, 1000, PLAIN)


def test_a_redirect_to_another_server_is_not_followed(either_api, refused, run):
    with StandIn() as other:
        either_api.fault = lambda call: call.reply("", 307, Location=other.url + call.path)
        assert "another host" in refused("sheet --source random.org", code=3)
        assert "this computer's secure generator" in run("sheet --rolls 5").stdout
        assert other.calls == []


@pytest.mark.parametrize(
    ("url", "keyless", "keyed"),
    [
        ("https://api.random.org/elsewhere", True, True),
        ("https://www.random.org/", True, False),
        ("http://api.random.org/", False, False),
        ("https://api.random.org.example/", False, False),
        ("https://api.random.org@example.org/", False, False),
    ],
)
def test_redirects_never_go_to_plain_http_or_take_the_key_away(url, keyless, keyed):
    requests = (Request("https://api.random.org/", 1, body) for body in (None, {"apiKey": "k"}))
    assert [may_follow(request, url) for request in requests] == [keyless, keyed]


def test_the_advisory_delay_is_waited_out(service, monkeypatch):
    monkeypatch.setenv("RANDOM_ORG_API_KEY", service.key)
    service.advisory_delay = 200
    for _ in range(2):
        deal_sheets(Order(rolls=5), Source("random.org"))
    assert service.calls[2].time - service.calls[1].time >= 0.2


def test_the_user_agent_names_the_program_and_the_contact(either_api, run, monkeypatch):
    monkeypatch.setenv("MOD7SHEETS_CONTACT", "gm@example.org")
    run("quota")
    agent = either_api.calls[0].headers["User-Agent"]
    assert agent.startswith("mod7sheets/")
    assert "gm@example.org" in agent


def test_the_quota_is_given_in_bits_and_sheets(either_api, run):
    assert "1,000,000 bits left, enough for 352 major sheets" in run("quota").stdout
    assert either_api.given == 0


@pytest.mark.parametrize(("key", "url"), [("", "www.random.org"), ("k", "api.random.org")])
def test_the_real_service_is_the_default(monkeypatch, key, url):
    monkeypatch.delenv("MOD7SHEETS_RANDOM_ORG_URL")
    monkeypatch.setenv("RANDOM_ORG_API_KEY", key)
    client = connect(1)  # Sends nothing.
    assert client.name == "random.org"
    assert client._url == f"https://{url}"


def test_a_base_url_that_is_none_is_refused(monkeypatch):
    monkeypatch.setenv("MOD7SHEETS_RANDOM_ORG_URL", "nonsense")
    with pytest.raises(InputError, match="MOD7SHEETS_RANDOM_ORG_URL"):
        deal_sheets(Order())


@pytest.fixture
def secure_service(monkeypatch):
    """The stand-in over HTTPS, and a file with the certificate of the authority that signed it."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path("office.pem")
    for name in "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE":
        monkeypatch.delenv(name, raising=False)
    server = StandIn()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with server:
        monkeypatch.setenv("MOD7SHEETS_RANDOM_ORG_URL", f"https://{server.host}")
        yield server


IS_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


@pytest.mark.skipif(IS_WINE, reason="Wine refuses the call that checks a certificate.")
def test_an_untrusted_certificate_is_named(secure_service, refused, run):
    for said in refused("quota", code=3), run("sheet --rolls 5").stderr:
        assert "certificate" in said
        assert "antivirus" in said
        assert "try again" not in said


def test_a_certificate_is_named_whatever_language_the_system_speaks(
    secure_service, refused, monkeypatch
):
    def refuse(*_, **__):
        raise ssl.SSLCertVerificationError("Die Zertifikatkette ist nicht vertrauenswürdig.")

    monkeypatch.setattr(truststore.SSLContext, "wrap_socket", refuse)
    assert "antivirus" in refused("quota", code=3)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the system's store is not a file.")
def test_a_certificate_in_the_systems_store_is_trusted(secure_service, run, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "office.pem")
    assert "1,000,000 bits" in run("quota").stdout


def test_a_fault_of_the_proxy_is_named(service, refused, monkeypatch, dead_url):
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", dead_url)
    said = refused("quota", code=3)
    assert "through the proxy" in said
    assert "try again" not in said
    assert service.calls == []


def test_no_password_is_sent(either_api, run, monkeypatch):
    Path("netrc").write_text("default login ann password secret")
    monkeypatch.setenv("NETRC", "netrc")
    run("quota")
    assert "Authorization" not in either_api.calls[0].headers


def test_a_reply_that_is_packed_twice_takes_little_memory(service, refused):
    body = gzip.compress(gzip.compress(bytes(100 << 20), 1))

    def bomb(call):
        call.reply("", **{"Content-Length": len(body), "Content-Encoding": "gzip, gzip"})
        return call.wfile.write(body)

    service.fault = bomb
    tracemalloc.start()
    said = refused("quota", code=3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "far more than was asked for" in said
    assert peak < 20 << 20


def test_a_long_wait_is_made_of_short_ones(service, refused, monkeypatch):
    """On Windows, Ctrl-C is noticed only between waits."""
    waits, join = [], threading.Thread.join
    monkeypatch.setattr(
        threading.Thread, "join", lambda self, t=None: waits.append(t) or join(self, t)
    )
    service.fault = lambda call: call.hang()
    refused("quota --timeout 0.5", code=3)
    assert len(waits) > 1
    assert max(waits) <= 0.25


@pytest.mark.parametrize(
    ("code", "advice"),
    [(400, "correct or unset"), (403, "midnight UTC"), (202, "upgrade"), (100, "try again later")],
)
def test_only_a_passing_error_is_told_as_try_again(service, refused, monkeypatch, code, advice):
    monkeypatch.setenv("RANDOM_ORG_API_KEY", service.key)
    service.fault = lambda call: call.error(code)
    said = refused("quota", code=3)
    assert advice in said
    assert ("try again" in said) == (code == 100)
