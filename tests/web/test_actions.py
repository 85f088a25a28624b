import base64
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from mod7sheets import load_sheets
from mod7sheets.cli.program import program
from mod7sheets.web import actions

import reader


def ask(action, files=(), **values):
    encoded = {
        key: [[name, base64.b64encode(data).decode()]] for key, (name, data) in dict(files).items()
    }
    request = {
        "action": action,
        "values": {"game": "mod7", "source": "secrets"} | values,
        "files": encoded,
    }
    return json.loads(actions.answer(json.dumps(request).encode()))


@pytest.mark.parametrize(
    ("values", "field", "words"),
    [
        ({"players": "Smith, Jo"}, "players", "one person or two"),
        ({"players": "Ann", "gms": "Ann"}, "gms", "more than once"),
        ({"own_paper": "40x40mm"}, "own_paper", "too small"),
        ({"count": "200", "players": "a, b, c, d, e, f"}, "count", "more than 1,000 pages"),
        ({"players": ", ".join(map(str, range(510))), "duplex": "on"}, "players", "1,000 pages"),
        ({"count": "200", "players": ", ".join(map(str, range(99)))}, "count", "1,000 pages"),
        *(({"own_paper": size}, "own_paper", "too small") for size in ("20x1500mm", "58x1500mm")),
        ({"game": "", "dice": "deck"}, "dice", "deck{ambush,calm:3}"),
        ({"dice": "2d6>=8"}, "dice", "test the total"),
        ({"source": "random.org"}, "source", "choose “This computer”"),
        *(
            ({name: "mine.toml"}, name, "not on this page's list")
            for name in ("template", "game", "lang")
        ),
    ],
)
def test_a_fault_is_told_under_its_field_and_names_no_flag(values, field, words):
    Path("mine.toml").write_text('format = 1\nplayers = ["d6"]')
    ((found, message),) = ask("table", **values)["errors"].items()
    assert found == field
    assert words in message
    assert "--" not in message


def test_a_name_with_a_comma_can_be_quoted():
    assert ask("plan", players='"Smith, Jo"\nA, B and C')["people"] == [
        "Smith, Jo",
        "A",
        "B",
        "C",
    ]


def test_a_rosters_template_cell_cannot_make_the_server_read_a_file():
    Path("mine.toml").write_text("format = 1")
    for cell in "mine.toml", Path("mine.toml").resolve():
        files = {"roster": ("r.csv", f"name,template\nAnn,{cell}".encode())}
        assert "There is no layout" in ask("table", files)["errors"]["roster"]


def test_a_rosters_game_cell_cannot_make_the_server_read_a_file():
    Path("mine.toml").write_text('players = ["d6"]')
    files = {"roster": ("r.csv", b"name,game\nAnn,mine.toml")}
    assert "no game 'mine.toml' on this page" in ask("table", files)["errors"]["roster"]


def test_an_upload_past_the_stated_size_is_refused(monkeypatch):
    monkeypatch.setattr("mod7sheets.web.form.MAX_UPLOAD_BYTES", 1024)
    assert "too large" in ask("open", {"opened": ("a.pdf", bytes(2000))})["errors"]["opened"]


def test_the_preview_names_the_chosen_source_and_says_that_it_is_a_preview(monkeypatch):
    drawn, real = [], actions.render_pdf
    monkeypatch.setattr(
        actions, "render_pdf", lambda sheets: drawn.append(real(sheets)) or drawn[0]
    )
    assert base64.b64decode(ask("plan")["preview"]).startswith(b"\x89PNG")
    assert "Source: this computer (but not in this preview)" in reader.text(drawn[0])


@pytest.mark.parametrize(
    "body", [b"", b"[]", b'{"action": "rm"}', b'{"action": "open", "files": {"stored": 7}}']
)
def test_a_request_that_is_not_ours_gets_a_sentence(body):
    assert "not understood" in json.loads(actions.answer(body))["errors"][""]


def test_pdfs_of_two_packs_do_not_open_as_one(run):
    for name in "ab":
        run(f"sheet d6 --name Ann --source secrets -o {name}.pdf")
    files = [[f"{n}.pdf", base64.b64encode(Path(f"{n}.pdf").read_bytes()).decode()] for n in "ab"]
    request = json.dumps({"action": "open", "files": {"opened": files}})
    assert "or from one PDF" in json.loads(actions.answer(request.encode()))["errors"]["opened"]


def test_the_page_words_a_summary_and_a_verdict_in_its_own_terms(run):
    ready = ask("table", players="Ann\nBo")["lines"]
    assert ready == ["Ready: 2 pages for 2 people. Rolled by this computer's secure generator."]
    run("pack --player Ann --rolls 5 --source secrets -o t.zip")
    run("reprint t.zip --only Ann -o ann.pdf")
    pack, ann = ((name, Path(name).read_bytes()) for name in ("t.zip", "ann.pdf"))
    assert "for Ann. Rolled by a computer's" in ask("open", {"opened": ann})["pack"]["lines"][0]
    (check,) = ask("check", {"returned": ann, "pack": pack})["checks"]
    assert check["status"] == "ok"
    assert "Compared with your copy" in check["line"]
    assert "open your own pack" in ask("check", {"returned": ann})["checks"][0]["details"][-1]


def test_each_doubt_stands_at_its_field_with_its_ways_out():
    answer = ask("plan", game="", dice="D6 MOD7", also="d8, d666")
    assert answer["errors"].keys() == {"dice", "also"}
    assert answer["ways_out"] == {
        "dice": [["game", "mod7"], ["dice", "1d6 mod 7"]],
        "also": [["also", "d8, 3d6 digits"], ["also", "d8, 1d666"]],
    }


def test_a_pasted_list_of_players_loses_its_marks():
    assert ask("plan", players="1. Ann\n- Bo")["people"] == ["Ann", "Bo"]


@pytest.mark.parametrize("name", ["list.xlsx", "notes.txt"])
def test_the_box_for_returned_pages_says_what_it_takes(name):
    (check,) = ask("check", {"returned": (name, b"PK")})["checks"]
    assert "takes only the PDFs that players have sent back." in str(check)


DATA = Path(__file__).parents[1] / "data"
SIGN_UP_SHEETS = sorted(
    path
    for path in [*DATA.glob("cases/*"), *DATA.glob("format-*/*.csv")]
    # The page reads no file that a sheet names, as a test above shows.
    if path.suffix in (".csv", ".xlsx", ".txt") and b".toml" not in path.read_bytes()
)


def fields_that_the_page_sends(sign_up):
    """The sign-up sheet's fields as the page sends them, before the user has touched any."""
    menus = [*sign_up["columns"], *sign_up["cells"]]
    values = {menu["name"]: menu["value"] for menu in menus if menu["is_said"]}
    ticked = [name for name, is_read in sign_up["tabs"] if is_read and sign_up["are_tabs_said"]]
    return values | {f"tab:{index}": name for index, name in enumerate(ticked)}


@pytest.mark.parametrize("path", SIGN_UP_SHEETS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_page_and_the_command_find_the_same_people_or_ask_the_same_questions(path):
    Path(path.name).write_bytes(path.read_bytes())
    files = {"roster": (path.name, path.read_bytes())}
    shown = ask("sign_up", files).get("sign_up")
    on_the_page = ask("plan", files, **(fields_that_the_page_sends(shown) if shown else {}))
    words = ["pack", path.name, "--game=mod7", "--source=secrets", "--rolls=5", "-oout.zip"]
    command = CliRunner().invoke(program, words)
    if command.exit_code:
        questions = re.findall(r"^Error: (.*?)(?: \(--[\w-]+\))?\.$", command.stderr, re.MULTILINE)
        asked = "\n".join(on_the_page["errors"].values()).splitlines()
        assert sorted(line.removesuffix(".") for line in asked) == sorted(questions)
    else:
        people = dict.fromkeys(
            ", ".join(filter(None, [sheet.holder + " (game master)" * sheet.gm, sheet.group]))
            for sheet in load_sheets("out.zip")
        )
        # Where there are several games, the page adds each person's.
        shown = [line[: len(one)] for line, one in zip(on_the_page["people"], people, strict=True)]
        assert shown == list(people)
