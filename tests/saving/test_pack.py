import zipfile
from pathlib import Path

from mod7sheets import load_sheets, verify_file

import reader

TABLE = "pack --player Ann --player Bo --gm Cy --source secrets --rolls 60"
FILES = ["Ann.pdf", "Bo.pdf", "Cy.pdf", "manifest.json", "print-all.pdf"]


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_players_get_major_sheets_and_the_game_master_a_minor_one(service, run):
    result = run("pack --player Ann --player Bo --gm Cy -o table")
    assert names("table") == FILES
    assert len(service.calls) == 2
    assert f"3 pages for 3 people.\nRolled by {service.host}." in result.stdout
    titles = [page.text.split("\n")[0] for page in reader.pages("table/print-all.pdf")]
    assert titles == [
        *("Major rolls 3D6 MOD7 Ann", "Major rolls 3D6 MOD7 Bo", "Minor rolls 2D6 MOD7 Cy")
    ]
    document = reader.document("table/print-all.pdf")
    marks = {mark.title: document.get_destination_page_number(mark) for mark in document.outline}
    assert marks == {"Ann": 0, "Bo": 1, "Cy": 2}
    assert run("verify table").stdout.startswith(
        "Compared only with itself, and nothing differs: 6 pages"
    )


def test_a_zip_holds_the_same_files(run):
    run(f"{TABLE} -o table.zip")
    with zipfile.ZipFile("table.zip") as archive:
        assert sorted(archive.namelist()) == FILES
    run("verify table.zip")


def test_with_nobody_named_there_is_a_pdf_for_each_dice(run):
    run("pack --dice major --dice d6 --count 2 --rolls 9 --seed s")
    (folder,) = names(".")
    assert folder == f"pack-{load_sheets(folder)[0].id}"
    assert names(folder) == ["d6.pdf", "major.pdf", "manifest.json", "print-all.pdf"]


def test_a_holders_pdf_has_nobody_elses_rolls_and_no_output_has_a_secret(service, run, monkeypatch):
    monkeypatch.setenv("RANDOM_ORG_API_KEY", service.key)
    Path("roster.csv").write_text("name,email\nAnn,ann@example.org\nBorogove,bo@example.org\n")
    said = run("pack roster.csv --rolls 60 -o keyed").output
    said += run("pack roster.csv --rolls 60 --seed swordfish -o seeded").output
    ann, bo = load_sheets("seeded")
    assert [sheet["rolls"] for sheet in reader.recorded_sheets("seeded/Ann.pdf")] == [[*ann.rolls]]
    assert reader.rolls("seeded/Ann.pdf") == list(ann.rolls)
    assert not any(t.encode() in reader.everything("seeded/Ann.pdf") for t in (bo.id, bo.holder))
    for path in Path().glob("*/*"):
        content = reader.everything(path) if path.suffix == ".pdf" else path.read_bytes()
        for secret in "swordfish", service.key, "example.org":
            assert secret.encode() not in content
            assert secret not in said


def test_with_a_seed_other_players_change_nobodys_rolls(run):
    run("pack --player Ann --player Bo --seed s --count 2 --rolls 60 -o one")
    run("pack --player Di --player Bo --gm Cy --player Ann --seed s --count 2 --rolls 60 -o two")
    for name in "Ann.pdf", "Bo.pdf":
        assert reader.rolls(f"one/{name}") == reader.rolls(f"two/{name}")
    assert reader.rolls("one/Ann.pdf") != reader.rolls("one/Bo.pdf")


def test_duplex_keeps_holders_on_separate_leaves(run):
    Path("roster.csv").write_text("name,count\nAnn,3\nBo,2\nCy,1\n")
    result = run("pack roster.csv --gm Di --duplex --seed s --rolls 9 -o table")
    holders = [page.text.split("\n")[0][21:] for page in reader.pages("table/print-all.pdf")]
    assert holders == [
        *("Ann", "Sheet 2 Ann", "Sheet 3 Ann", "", "Bo", "Sheet 2 Bo"),
        *("Cy", "", "Di"),
    ]
    assert "9 pages" in result.stdout
    assert verify_file("table")
