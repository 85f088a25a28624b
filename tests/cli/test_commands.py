import ast
import errno
import re
import subprocess
import sys
from pathlib import Path

import pytest

import mod7sheets
from mod7sheets import load_sheets
from mod7sheets.cli.program import program

import reader

PROGRAM = [sys.executable, "-m", "mod7sheets"]


def test_sheet_makes_a_major_and_a_minor_sheet_named_after_the_id(service, run, tmp_path):
    result = run("sheet")
    (path,) = tmp_path.iterdir()
    assert [page.text.split("\n")[0] for page in reader.pages(path)] == [
        "Major rolls 3D6 MOD7 Name",
        "Minor rolls 2D6 MOD7 Name",
    ]
    assert reader.ids(path)[0] in path.name
    assert str(path) in result.stdout
    assert service.host in result.stdout


def test_count_gives_that_many_different_sheets_of_each_dice(run):
    run("sheet major d6 major --count 2 --rolls 30 --seed s -o out.pdf")
    sheets = load_sheets("out.pdf")
    assert [(sheet.dice.name, sheet.number) for sheet in sheets] == [
        *(("major", 1), ("major", 2), ("d6", 1), ("d6", 2), ("major", 3), ("major", 4))
    ]
    assert reader.ids("out.pdf") == [sheet.id for sheet in sheets]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--count", "0"], "from 1 to 20,000"),
        (["--count", "-3"], "from 1 to 20,000"),
        (["--count", "9" * 30], "from 1 to 20,000"),
        (["--count", "10001"], "at most 20,000 pages"),
        (["--rolls", "0"], "number of rolls"),
        (["--rolls", "9" * 12], "number of rolls"),
        (["--rolls", "11000000"], "22,000 pages"),
        (["--rolls", "30000000", "-o", "x.txt"], "35,000,000 numbers"),
        (["3d"], "try major"),
        (["-o", "nowhere/out.pdf"], "no folder nowhere"),
        (["-o", "taken.pdf"], "--force"),
        (["-o", "folder.pdf", "--force"], "is a folder"),
        (["-o", "out.docx"], ".pdf, .txt or .html"),
        (["-o", "x" * 300 + ".pdf"], "too long"),
        (["--seed", "s", "--source", "secrets"], "keep one of them"),
        (["--seed", "s", "--source-file", "taken.pdf"], "only one"),
        (["--source", "seed"], "--seed"),
        (["--source", "file"], "--source-file"),
        (["--seed", ""], "seed is empty"),
        (["--source-file", "nothing"], "Cannot open the source file"),
        (["--timeout", "0"], "time-out"),
        (["--timeout", "nan"], "time-out"),
        (["--name", "A\nnn"], "U+000A"),
        (["--name", "A\u202enn"], "U+202E"),
        (["--name", "x" * 81], "80 characters"),
        (["--game", "chess"], '"mod7sheets games" lists'),
        (["--lang", "tlh"], "use en, de, fr, es"),
        (["--paper", "a3"], "a size such as 157x210mm"),
        (["--paper", "9999x9999mm"], "at most 1,500 mm"),
        (["--paper", "40x40mm"], "use larger paper"),
        (["--cells", "20"], "add --blind"),
        (["--blind", "--cells", "21"], "from 2 to 20"),
        (["d6 [" + "x" * 41 + "]"], "longer than 40"),
        (["2d6>=8"], "(odds --tn)"),
        (["--font", "taken.pdf"], "is not a font"),
        (["--font", "nothing.ttf"], "Cannot read nothing.ttf"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_input_gets_one_sentence_and_spends_no_quota(service, refused, arguments, words):
    Path("taken.pdf").write_text("precious")
    Path("folder.pdf").mkdir()
    assert words in refused("sheet", *arguments)
    assert service.calls == []


@pytest.mark.parametrize("name", ["MOD7SHEETS_PAPER", "SOURCE_DATE_EPOCH", "MOD7SHEETS_CONTACT"])
def test_a_bad_setting_is_named(service, refused, monkeypatch, name):
    monkeypatch.setenv(name, "né")
    assert name in refused("sheet")
    assert service.calls == []


@pytest.mark.parametrize("command", ["sheet", "sheet -o out.pdf", "pack", "pack -o out.zip"])
def test_a_read_only_folder_is_found_before_quota_is_spent(service, refused, monkeypatch, command):
    tries, real = [], Path.open

    def denied(path, mode="r", *others, **options):  # Permissions do not stop root.
        if "x" in mode:
            tries.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path, mode, *others, **options)

    monkeypatch.setattr(Path, "open", denied)
    assert "Cannot write in the folder" in refused(command)
    assert len(tries) == 1
    assert service.calls == []


@pytest.mark.parametrize("command", ["", *program.commands])
def test_help_gives_examples(run, command):
    assert f"  mod7sheets {command}" in run(f"{command} --help").stdout.partition("Example")[2]


def test_version(run):
    assert run("--version").stdout == f"mod7sheets {mod7sheets.__version__}\n"


def test_odds_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "mod7sheets", "odds"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert [n for n in ("reportlab", "requests", "pypdfium2", "flask") if n in imports] == []


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It needs a cap on memory.")
@pytest.mark.parametrize(
    "words",
    [
        "sheet --count 20000 --rolls 35000000",
        "sheet 999999d999999",
        "pack --count 20000 --player A --player B",
        "pack /dev/zero",
        "verify huge.pdf",
    ],
)
def test_work_past_the_limits_is_refused_within_a_cap_on_memory(words):
    import resource

    with Path("huge.pdf").open("wb") as file:
        file.truncate(2**32)
    done = subprocess.run(
        PROGRAM + words.split(),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20)),
    )
    assert done.returncode == 2
    assert "limit" in done.stderr or "at most" in done.stderr


def test_no_library_message_names_a_flag():
    package = Path(mod7sheets.__file__).parent
    files = [path for path in package.rglob("*.py") if "cli" not in path.relative_to(package).parts]
    strings = [
        node.value
        for path in files
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert len(strings) > 500
    assert [s for s in strings if re.search(r"(^|[ (])(--[a-z]|-o\b)", s)] == []


def test_a_game_in_place_of_dice_gets_its_flag(refused):
    assert "Try: --game dnd" in refused("sheet dnd")


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("pack", ["--game", "--player", "--gm", "--template", "-o"]),
        ("add", ["--player", "--gm", "--template", "--random-table"]),
        ("sheet", ["--game", "--name", "--count", "--template", "-o"]),
        ("reprint", ["--only", "--template", "-o"]),
        ("regenerate", ["--count", "-o"]),
    ],
)
def test_the_first_screen_of_help_has_the_everyday_options(run, command, flags):
    first_screen = "\n".join(run(command, "--help").stdout.splitlines()[:24])
    everyday = first_screen.split("Everyday options:\n")[1].split("\n\n")[0]
    assert re.findall(r"^  (-[\w-]+)", everyday, re.MULTILINE) == flags


@pytest.mark.parametrize("command", ["sheet", "pack", "add", "reprint", "regenerate"])
def test_help_lists_every_option_once(run, command):
    listed = re.findall(r"^  (-[\w-]+)(?:,| [A-Z/[]|  |$)", run(command, "-h").stdout, re.MULTILINE)
    flags = [one.opts[0] for one in program.commands[command].params if one.opts[0][0] == "-"]
    assert sorted(listed) == sorted([*flags, "-h"])
