import subprocess
import sys

import pytest

# An audit hook sees every file that is opened, and cannot be removed, hence a process of its own.
SEALED_RUN = """
import sys
from mod7sheets import Order, Source, feedback
from mod7sheets.inputs import File
from mod7sheets.jobs import make
from mod7sheets.jobs.output import Output
from mod7sheets.jobs.pack_request import PackRequest, plan_pack
from mod7sheets.jobs.people_input import PeopleInput
from mod7sheets.jobs.regenerate import regenerate
from mod7sheets.jobs.reprint import reprint
from mod7sheets.jobs.verify import verify
from mod7sheets.jobs.packs.add import AddRequest, add
from mod7sheets.jobs.packs.contents import load_contents
from mod7sheets.reading.loading.files import open_file
from mod7sheets.rosters.roster import Roster
from mod7sheets.saving.formats import Format

def stored(result):
    return open_file(File(result.name, result.files[result.name]))

def every_job():
    secrets, zipped = Source("secrets"), Output(Format.ZIP)
    one = make.make([Order("d20", holder="Ann")], secrets, Output())
    people = PeopleInput([], ["Cy"], Roster(File("roster.csv", b"name\\nAnn\\nBo")))
    with feedback.listening(feedback.SilentListener()) as warnings:
        pack = make.make_planned(plan_pack(PackRequest(Order(), people)), secrets, zipped)
    contents = load_contents(stored(pack))
    lost = reprint(contents, ["Ann"], {"template": "pocket"}, Output())
    new = regenerate(contents, secrets, {}, zipped)
    grown = add(stored(pack), AddRequest(PeopleInput(["Di"])), secrets, zipped)
    results = grown, lost, new, one
    verdicts = [verify(stored(result), stored(grown), None, 1) for result in results]
    return [bool(verdict) for verdict in verdicts], [notice.topic for notice in warnings]

every_job()  # Loads the package's own code, fonts and templates.
touched = []
outside = "open", "os.", "socket.", "shutil.", "tempfile.", "_thread.", "subprocess."
sys.addaudithook(lambda event, _: event.startswith(outside) and touched.append(event))
print(*every_job(), touched)
"""


@pytest.mark.slow
def test_every_job_runs_with_no_file_system_thread_or_socket():
    said = subprocess.check_output([sys.executable, "-c", SEALED_RUN], text=True)
    assert said.strip() == "[True, True, False, False] [] []"
