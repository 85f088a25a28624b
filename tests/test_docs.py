import re
import shlex
import tomllib
from pathlib import Path

import pytest

import mod7sheets
from mod7sheets.cli.program import program

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "sample_output/README.md", *sorted(ROOT.glob("docs/*.md"))]


def text(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(f"^```{language}\n(.*?)^```", text(page), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:console|python)")], ids=lambda p: p.name
)
def test_the_examples_run(service, run, page):
    Path("signups.csv").write_text(*blocks("docs/rosters.md", "csv"), "utf-8")
    Path("road.txt").write_text(*blocks("docs/tables.md", "text"), "utf-8")
    Path("class.txt").write_text("Ann\nBo\n")
    for block in blocks(page, "toml"):  # Each begins with its name.
        Path(block.split()[1]).write_text(block, "utf-8")
    run("", *shlex.split(blocks("README.md", "sh")[0].rpartition("/mod7sheets")[2]))
    for block in blocks(page, "console"):
        for command in re.findall(r"^\$ (.*)", block, re.MULTILINE):
            name, *arguments = shlex.split(command)
            assert name == "mod7sheets"
            assert run("", *arguments).stderr == ""
    for block in blocks(page, "python"):
        exec(block, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src="|href=")([^)"]+)', text(page)):
        if link.startswith("https://"):
            continue
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.*)", text(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link


def test_ci_runs_the_test_command_of_the_readme():
    assert blocks("README.md", "sh")[1].strip() in text(".ci/run")


def test_the_workflow_runs_both_commands_of_the_readme_also_as_windows_spells_them():
    for command in map(str.strip, blocks("README.md", "sh")):
        on_windows = command.replace("python3", "python").replace(".venv/bin/", ".venv\\Scripts\\")
        for spelling in command, on_windows:
            assert f"run: {spelling}\n" in text(".github/workflows/webapp.yml")


def test_the_workflow_publishes_the_page_that_it_has_tested():
    workflow = text(".github/workflows/webapp.yml")
    assert "webapp/build.py" not in workflow  # Only .ci/run builds it, and there no test skips.
    assert workflow.index("bash .ci/run") < workflow.index("cp dist/mod7sheets.html site/")


def test_the_description_for_pypi_has_no_link_and_its_command_runs(service, run):
    description = tomllib.loads(text("pyproject.toml"))["project"]["readme"]["text"]
    assert not re.search(r"\]\(|src=|href=", description)
    run(re.search("^mod7sheets (.*)", description, re.MULTILINE)[1])


def test_every_option_is_in_the_manual():
    flags = {param.opts[0] for command in program.commands.values() for param in command.params}
    assert [f for f in flags if f[0] == "-" and f"`{f}" not in text("docs/commands.md")] == []


def test_the_api_is_what_the_manual_lists():
    listed = re.findall(r"^\| `(\w+)", text("docs/api.md"), re.MULTILINE)
    assert sorted(listed) == mod7sheets.__all__
    assert [getattr(mod7sheets, name).__name__ for name in listed] == listed
