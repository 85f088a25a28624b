from pathlib import Path

import pytest

from mod7sheets import verify_file

from packing import OFFLINE


@pytest.mark.parametrize("command", ["reprint table -o all.csv", f"pack {OFFLINE} -o all.XLSX"])
def test_a_kind_of_file_that_is_not_made_does_not_become_a_folder(run, refused, command):
    run(f"pack --rolls 5 {OFFLINE} -o table")
    assert "files cannot be made; end the name in .pdf" in refused(command)


def test_a_folder_may_have_a_dot_in_its_name_and_one_that_is_there_any_ending(run):
    Path("old.csv").mkdir()
    for name in "St.Ives", "session.2", "old.csv":
        run(f"pack --rolls 5 {OFFLINE} -o {name}")
        assert Path(name).is_dir()
        assert verify_file(name)
