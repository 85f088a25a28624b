import pytest


@pytest.fixture(autouse=True)
def table(sandbox, run):
    run("pack --game mod7 --player Ann --player Bo --seed s -o table")


def test_a_file_checked_alone_says_what_that_cannot_show_and_what_to_do(run):
    outcome, caveat, _ = run("verify table/Ann.pdf").stdout.splitlines()
    assert outcome.startswith("Compared only with itself")
    assert outcome.endswith(": 1 page for Ann.")
    assert caveat.startswith("Not checked: whether these are the rolls that were handed out")
    assert "add --manifest" in caveat


def test_it_names_all_that_the_file_was_compared_with(run):
    said = run("verify table/Ann.pdf --manifest table --seed s").stdout
    assert "OK: 1 page for Ann, as dealt. Compared with your copy and the seed." in said
    assert "--manifest" not in said


def test_a_picture_replaces_nothing_unasked_and_never_the_checked_file(run, refused):
    run("verify table/Ann.pdf --picture look.pdf")
    assert "(--picture or --force)" in refused("verify table/Ann.pdf --picture look.pdf")
    run("verify table/Ann.pdf --picture look.pdf --force")
    assert "read by this run" in refused("verify table/Ann.pdf --picture table/Ann.pdf --force")
    assert "end its name in .pdf" in refused("verify table/Ann.pdf --picture look.png")


def test_it_says_if_the_person_had_other_sheets_too(run):
    run("add table --player Ann --source secrets")
    assert "Ann also had sheets that are not" in run("verify table/Ann.pdf --manifest table").stdout


def test_a_file_from_another_pack_gets_advice(run):
    run("sheet --name Cy --rolls 5 --seed s -o cy.pdf")
    outcome = run("verify cy.pdf --manifest table", code=1).stdout.splitlines()[-1]
    assert outcome.startswith("Found 2 differences in 2 pages.")
    assert "an earlier or a later pack" in outcome
