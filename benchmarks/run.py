"""Time mod7sheets beside two baselines: python benchmarks/run.py [ROUNDS]

Whole processes take turns, so that a busy moment of the machine hits all alike. Each figure is
the median of the rounds. It exits with 1 if a figure misses what it must reach.
"""

import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from importlib.metadata import version
from itertools import islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import mod7sheets

HERE = Path(__file__).resolve().parent
BASELINE = [sys.executable, str(HERE / "baseline.py")]
TUNED = [sys.executable, str(HERE / "tuned_baseline.py")]
PROGRAM = [sys.executable, "-m", "mod7sheets"]
OFFLINE = ["--source", "secrets", "--paper", "a4", "--force"]
SHEETS = ["sheet", "major", *OFFLINE]
THOUSAND = [*SHEETS, "--count", "1000", "-o"]

FACES = {"words": "d{yes,no,maybe}", "cards": "cards54", "d6 & d10 & d10": "d6 & d10 & d10"}

GAMES = "mod7", "dnd"  # whose strips are compared with their ordinary pages

# Short jobs are noisy and cheap, so each round has more of them.
SHORT_JOB_TURNS = 9
SHORT_JOBS = {
    "baseline, 1 page": [*BASELINE, "1", "baseline.pdf"],
    "1 sheet": [*PROGRAM, *SHEETS, "-o", "1.pdf"],
    "1 page of 2,000 names": [
        *PROGRAM,
        "sheet",
        *OFFLINE,
        "--random-table",
        "names.txt",
        "-o",
        "1.pdf",
    ],
    "1,000 sheets": [*PROGRAM, *THOUSAND, "1000.pdf"],
    **{
        f"1,000 pages of {name}": [*PROGRAM, "sheet", dice, *THOUSAND[2:], "faces.pdf"]
        for name, dice in FACES.items()
    },
    **{
        f"1,000 {template} {game}": [
            *(*PROGRAM, "sheet", "--game", game, "--template", template, *THOUSAND[2:], "game.pdf")
        ]
        for game in GAMES
        for template in ("standard", "strips")
    },
}
LONG_JOBS = {
    "baseline, 300 pages": [*BASELINE, "300", "baseline.pdf"],
    "pack for 300 people": [*PROGRAM, "pack", "roster.txt", *OFFLINE, "-o", "pack"],
    "pack for 300 with a table": [
        *(
            *PROGRAM,
            "pack",
            "roster.txt",
            *OFFLINE,
            "--random-table",
            "sentences.txt",
            "-o",
            "tables",
        )
    ],
    "baseline, 1,000 pages": [*BASELINE, "1000", "baseline.pdf"],
    "tuned baseline, 1,000 pages": [*TUNED, "1000", "baseline.pdf"],
    "verify 1,000 sheets": [*PROGRAM, "verify", "1000.pdf"],
    "10,000 sheets": [*PROGRAM, *SHEETS, "--count", "10000", "-o", "10000.pdf"],
    "verify 20 sheets saved anew": [*PROGRAM, "verify", "saved.pdf"],
    "verify the pack for 300": [*PROGRAM, "verify", "pack"],
}
# The heaviest dice of some published games, from roll-and-keep pools to tables of treasure.
GAME_DICE = [
    *(f"10d10!!k{keep}" for keep in (3, 5, 7, 9, 10)),
    *(
        "{d12!,d6!}kh1+2",
        "30d6!",
        "40d6",
        "20d10+40",
        "40d6>=5",
        "24d6r1kh18",
        "12d6*1000",
        "3d6 digits",
    ),
]


class Cost(NamedTuple):
    seconds: float
    mib: float  # NaN where the system cannot tell


class Target(NamedTuple):
    """A measured figure, the value that it must reach, and the better one that we aim for."""

    what: str
    figure: float
    must: float
    aim: float
    more_is_better: bool = False

    def reaches(self, goal: float) -> bool:
        return self.figure >= goal if self.more_is_better else self.figure <= goal


def measure(command: list[str], folder: Path, code: int = 0) -> Cost:
    """Run a command, which must exit with `code`, and give its time and peak memory."""
    mib = float("nan")
    quiet = subprocess.DEVNULL
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet if code else None)
    if sys.platform != "win32":
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    if process.wait() != code:
        sys.exit(f"This did not exit with {code}: {' '.join(command)}")
    return Cost(time.perf_counter() - start, mib)


def prepare(folder: Path) -> None:
    (folder / "roster.txt").write_text("".join(f"Player {n}\n" for n in range(1, 301)))
    syllables = [consonant + vowel for consonant in "bdfgklmnrstv" for vowel in "aeio"]
    names = ["".join(parts).title() for parts in islice(product(syllables, repeat=3), 2000)]
    (folder / "names.txt").write_text("\n".join(names))
    sentence = (
        "A pedlar called {} is on the road, and offers a map of the hills for a night's shelter"
    )
    (folder / "sentences.txt").write_text("\n".join(map(sentence.format, names[:100])))
    # pip compiles what it installs, ReportLab included, but not a checkout.
    compileall.compile_dir(Path(mod7sheets.__file__).parent, quiet=1)
    measure([*PROGRAM, *SHEETS, "--count", "20", "-o", "saved.pdf"], folder)
    with (folder / "saved.pdf").open("ab") as file:
        # One more byte defeats verify's byte-for-byte shortcut, so it reads and renders each page.
        file.write(b"\n")


def run(rounds: int, folder: Path) -> dict[str, list[Cost]]:
    prepare(folder)
    costs = defaultdict(list)
    for number in range(1, rounds + 1):
        print(f"Round {number} of {rounds}", file=sys.stderr)
        for pack in "pack", "tables":
            shutil.rmtree(folder / pack, ignore_errors=True)
        for name, command in [*SHORT_JOBS.items()] * SHORT_JOB_TURNS + [*LONG_JOBS.items()]:
            costs[name].append(measure(command, folder))
    return costs


def seconds_for_odds(text: str) -> float:
    code = (
        "import time; from mod7sheets import parse_dice; start = time.perf_counter(); "
        f"parse_dice({text!r}).ways; print(time.perf_counter() - start)"
    )
    return median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def targets(costs: dict[str, list[Cost]], folder: Path) -> list[Target]:
    def ratio(job: str, other: str) -> float:
        """Return the median over the turns, each of which ran the two jobs close together."""
        ours = [cost.seconds for cost in costs[job]]
        theirs = [cost.seconds for cost in costs[other]]
        if len(ours) == len(theirs):
            return median(our / their for our, their in zip(ours, theirs, strict=True))
        return median(ours) / median(theirs)  # A short job has more turns than a long one.

    def mib(job: str) -> float:
        return median(cost.mib for cost in costs[job])

    thousand = "1,000 sheets"
    baseline = "baseline, 1,000 pages"
    one = ratio("1 sheet", "baseline, 1 page")
    speed = ratio(baseline, thousand)
    tuned = ratio("tuned baseline, 1,000 pages", thousand)
    odds, slowest = max((seconds_for_odds(text), text) for text in GAME_DICE)
    pack = ratio("pack for 300 people", "baseline, 300 pages")
    verifying = ratio(baseline, "verify 1,000 sheets")
    page_bytes = (folder / "1000.pdf").stat().st_size / 1000
    on_strips = []
    for game in GAMES:
        strips, pages = f"1,000 strips {game}", f"1,000 standard {game}"
        on_strips.append(Target(f"{strips}: time ÷ pages'", ratio(strips, pages), 1.5, 1))
        on_strips.append(Target(f"{strips}: memory ÷ pages'", mib(strips) / mib(pages), 1.5, 1))
    return [
        *on_strips,
        Target("2,000 names: time ÷ 1 sheet's", ratio("1 page of 2,000 names", "1 sheet"), 3, 1.5),
        Target("pack for 300 with a table: peak MiB", mib("pack for 300 with a table"), 150, 100),
        *(
            Target(f"{job}: time ÷ major's", ratio(job, thousand), must=2, aim=1)
            for job in SHORT_JOBS
            if "pages of" in job
        ),
        Target("1,000 sheets: speed ÷ baseline's", speed, must=25, aim=40, more_is_better=True),
        Target("1,000 sheets: speed ÷ tuned baseline's", tuned, must=2, aim=5, more_is_better=True),
        Target("1 sheet: time ÷ baseline's", one, must=1, aim=0.5),
        Target("10,000 sheets: peak MiB", mib("10,000 sheets"), must=115, aim=80),
        Target("pack for 300: time ÷ baseline's 300 pages", pack, must=0.25, aim=0.15),
        Target("verify 1,000: speed ÷ baseline's", verifying, must=6, aim=15, more_is_better=True),
        Target("bytes a page", page_bytes, must=2500, aim=2000),
        Target(
            f"odds of a game's dice: seconds for the slowest, {slowest}", odds, must=0.2, aim=0.2
        ),
    ]


def report(costs: dict[str, list[Cost]], wanted: list[Target]) -> bool:
    """Print the figures, and say whether each reaches what it must."""
    print(f"{platform.platform(terse=True)}, {os.cpu_count()} cores, ", end="")
    print(f"Python {platform.python_version()}, ReportLab {version('reportlab')}\n")
    print("| job | seconds | peak MiB |\n| --- | ---: | ---: |")
    for name, runs in costs.items():
        seconds = median(cost.seconds for cost in runs)
        mib = median(cost.mib for cost in runs)
        print(f"| {name} | {seconds:.2f} | {mib:.0f} |")
    print("\n| measure | figure | must reach | aim | reached |\n| --- | ---: | ---: | ---: | --- |")
    for target in wanted:
        if not target.reaches(target.must):
            reached = "NO"
        elif target.reaches(target.aim):
            reached = "aim"
        else:
            reached = "must"
        shown = f"{target.figure:,.0f}" if target.figure >= 100 else f"{target.figure:.3g}"
        print(f"| {target.what} | {shown} | {target.must:,} | {target.aim:,} | {reached} |")
    return all(target.reaches(target.must) for target in wanted)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measured = run(int(sys.argv[1]) if len(sys.argv) > 1 else 3, Path(scratch))
        sys.exit(not report(measured, targets(measured, Path(scratch))))
