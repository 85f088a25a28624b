from pathlib import Path

import pytest

from mod7sheets import load_sheets

import reader


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def contents(folder):
    return {name: Path(folder, name).read_bytes() for name in names(folder)}


def order_of(path):
    return [(sheet.order, sheet.number) for sheet in load_sheets(path)]


@pytest.mark.parametrize("file", ["table", "table/manifest.json", "table.zip"])
def test_regenerate_gives_the_same_order_and_other_rolls(service, run, file):
    Path("roster.csv").write_text("name,dice,count,template\nAnn,d6,2,pocket\nBo,,,\n")
    for name in "table", "table.zip":
        run("pack roster.csv --seed s --blind --paper letter --no-frequencies --duplex -o", name)
    before = contents("table")
    run("regenerate", file)
    (new,) = Path().glob("pack-*")
    assert order_of(new) == order_of("table")
    assert names(new) == names("table")
    assert {sheet.source for sheet in load_sheets(new)} == {service.host}
    assert not {s.rolls for s in load_sheets(new)} & {s.rolls for s in load_sheets("table")}
    assert reader.records(new / "print-all.pdf")[0]["duplex"]
    assert contents("table") == before


def test_regenerate_of_a_pdf_gives_a_pdf(run):
    run("sheet --seed s --rolls 30 --name Ann -o old.pdf")
    assert run("regenerate old.pdf --seed t -o new.pdf").stderr == ""
    assert order_of("new.pdf") == order_of("old.pdf")
    assert reader.rolls("new.pdf") != reader.rolls("old.pdf")
