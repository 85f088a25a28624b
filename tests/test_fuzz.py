"""Each of our readers, fed seeded mutations of a good file, gives a result or an InputError."""

import random
import re
import warnings
from contextlib import suppress
from pathlib import Path

import pytest

from mod7sheets import (
    InputError,
    Order,
    Style,
    game_orders,
    load_sheets,
    read_random_table,
    read_roster,
)
from mod7sheets.printing.layout.filling import with_lengths
from mod7sheets.printing.layout.pagination import paginate
from mod7sheets.printing.plain_text import render_text
from mod7sheets.sheets.sheet import plan_sheets

ROOT = Path(__file__).parents[1]
JUNK = [
    *(
        b"",
        b"0",
        b"-1",
        b"1e9",
        b"99999999999999999999",
        b"nan",
        b"true",
        b"null",
        b"[]",
        b"{}",
        b'""',
    ),
    *(
        b'"',
        b",",
        b";",
        b"\n",
        b"\0",
        b"\xff",
        b"[",
        b"=",
        b".",
        b"name",
        b"d6",
        b'"\\ud800"',
        b"\x1b",
    ),
]


def lay_out(orders):
    return paginate(plan_sheets(with_lengths(orders)))


def print_again(path):
    sheets = load_sheets(path)
    return render_text(sheets), paginate(sheets)


READERS = {
    "roster": ("tests/data/format-2/roster.csv", lambda p: read_roster(p, group_by="table")),
    "list": ("tests/data/cases/one-column-heading.csv", read_roster),
    "template": ("tests/data/format-1/template.toml", lambda p: lay_out([Order(style=Style(p))])),
    "game": ("tests/data/format-2/game.toml", lambda p: lay_out(game_orders(p))),
    "language": ("templates/languages/de.toml", lambda p: lay_out([Order(style=Style(lang=p))])),
    "record 1": ("tests/data/format-1/manifest.json", lambda p: render_text(load_sheets(p))),
    "record 2": ("tests/data/format-2/manifest.json", lambda p: render_text(load_sheets(p))),
    "record 3": ("tests/data/format-3/manifest.json", print_again),
    "record 4": ("tests/data/format-4/manifest.json", print_again),
    "game with a table": (
        "tests/data/format-4/game.toml",
        lambda p: game_orders(p, Order(gm=True)),
    ),
    "table": ("tests/data/tables/road.txt", read_random_table),
    "markdown table": ("tests/data/tables/reaction.md", read_random_table),
    "weighted table": ("tests/data/tables/ruins.csv", read_random_table),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", READERS)
def test_a_mutated_file_never_gives_a_traceback(kind):
    (name, read), rng, results = READERS[kind], random.Random(kind), []
    pieces = re.findall(rb'"[^"\n]{0,40}"|\w+|\W', (ROOT / name).read_bytes())
    warnings.simplefilter("ignore")
    for _ in range(150):
        mutated = list(pieces)
        for _ in range(rng.choice([1, 1, 3])):
            mutated[rng.randrange(len(mutated))] = rng.choice(rng.choice([JUNK, JUNK, pieces]))
        Path("mutated").write_bytes(b"".join(mutated))
        with suppress(InputError):
            results.append(read(Path("mutated")))
    assert 0 < len(results) < 150
