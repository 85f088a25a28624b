import os
import random
import threading
from pathlib import Path

import pytest

from mod7sheets import Order, Source, deal_sheets, parse_dice
from mod7sheets.sheets.kind import PLAIN
from mod7sheets.sheets.sampling import draw
from mod7sheets.sources import health

import reader
from standin import BYTES


def test_a_file_is_read_in_order_and_each_sheet_goes_on_from_the_last(run):
    Path("noise").write_bytes(BYTES[:1000])
    run("sheet --source-file noise -o out.pdf")
    stream = iter(BYTES)
    expected = [draw(stream, parse_dice(name), 1000, PLAIN) for name in ("major", "minor")]
    assert [panel.rolls() for panel in reader.panels("out.pdf")] == expected
    assert reader.text("out.pdf").count("the maker (file)") == 2


def test_a_pipe_is_a_source_file_too():
    if not hasattr(os, "mkfifo"):
        pytest.skip("This system has no named pipes.")
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[BYTES[:600]], daemon=True).start()
    (sheet,) = deal_sheets(Order(), Source(file="pipe"))
    assert list(sheet.rolls) == draw(iter(BYTES), sheet.dice, 1000, PLAIN)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "ran out"),
        (BYTES[:500], "ran out after 500 bytes"),
        (bytes(5000), "stuck"),
        (b"\xff" * 5000, "stuck"),
        (b"\xaa\x55" * 5000, "stuck"),
        (BYTES[:300] + bytes(5000), "stuck"),
        (BYTES[:5000].hex().encode(), "text"),
        (" ".join(map(str, BYTES[:5000])).encode("utf-16"), "text"),
        ("Съешь же ещё этих мягких французских булок. ".encode() * 99, "text"),
    ],
    ids=range(9),
)
def test_a_bad_source_file_is_the_sources_failure(refused, content, words):
    Path("noise").write_bytes(content)
    assert words in refused("sheet --source-file noise", code=3)


def test_good_bytes_pass_the_health_check():
    rng = random.Random(1)
    blocks = [rng.randbytes(size) for size in [1, 2, 8, 24, 64, 256, 1000] * 100 + [300_000]]
    assert {health.fault(block) for block in blocks} == {None}


def test_secrets_gives_other_rolls_each_time():
    one, other = (deal_sheets(Order(), Source("secrets"))[0] for _ in range(2))
    assert one.rolls != other.rolls
    assert one.source == "secrets"


def test_a_seed_means_the_same_however_its_accents_are_encoded():
    one, other = (
        deal_sheets(Order(holder=f" Zo{e} "), Source(seed=f"caf{e}"))[0] for e in ("é", "e\u0301")
    )
    assert one == other


def test_a_source_does_not_show_its_seed():
    assert "open sesame" not in repr(Source(seed="open sesame"))
