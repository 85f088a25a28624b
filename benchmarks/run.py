"""Time mod7sheets beside the baseline: python benchmarks/run.py [ROUNDS]

Whole processes take turns, so that a busy moment of the machine hits both alike. Each figure is
the median of the rounds. It prints the tables of docs/performance.md.
"""

import compileall
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple

import mod7sheets

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py").resolve())]
PROGRAM = [sys.executable, "-m", "mod7sheets"]
OFFLINE = ["--source", "secrets", "--paper", "a4", "--force"]
SHEETS = [*PROGRAM, "sheet", "major", *OFFLINE]

# Short jobs are noisy and cheap, so each round has more of them.
SHORT_JOBS = {
    "baseline, 1 page": [*BASELINE, "1", "baseline.pdf"],
    "1 sheet": [*SHEETS, "-o", "1.pdf"],
}
LONG_JOBS = {
    "baseline, 300 pages": [*BASELINE, "300", "baseline.pdf"],
    "pack for 300 holders": [*PROGRAM, "pack", "roster.txt", *OFFLINE, "-o", "pack"],
    "baseline, 1,000 pages": [*BASELINE, "1000", "baseline.pdf"],
    "1,000 sheets": [*SHEETS, "--count", "1000", "-o", "1000.pdf"],
    "10,000 sheets": [*SHEETS, "--count", "10000", "-o", "10000.pdf"],
    "verify 1,000 sheets": [*PROGRAM, "verify", "1000.pdf"],
}


class Cost(NamedTuple):
    seconds: float
    mib: float  # NaN where the system cannot tell


def measure(command: list[str], folder: Path) -> Cost:
    start, mib = time.perf_counter(), float("nan")
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    if sys.platform != "win32":
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    if process.wait():
        sys.exit(f"This failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, mib)


def run(rounds: int, folder: Path) -> dict[str, Cost]:
    (folder / "roster.txt").write_text("".join(f"Player {n}\n" for n in range(1, 301)))
    # pip compiles what it installs, ReportLab included, but not an editable checkout.
    compileall.compile_dir(Path(mod7sheets.__file__).parent, quiet=1)
    for command in SHORT_JOBS.values():  # Once unmeasured, so that the disk's cache is warm.
        measure(command, folder)
    costs = defaultdict(list)
    for number in range(1, rounds + 1):
        print(f"Round {number} of {rounds}", file=sys.stderr)
        for name, command in [*SHORT_JOBS.items()] * 7 + [*LONG_JOBS.items()]:
            costs[name].append(measure(command, folder))
    return {name: Cost(*map(median, zip(*runs, strict=True))) for name, runs in costs.items()}


def report(costs: dict[str, Cost], folder: Path) -> bool:
    """Print the figures, and say whether each reaches what it must."""

    def ratio(job: str, other: str) -> float:
        return costs[job].seconds / costs[other].seconds

    print(f"{platform.platform(terse=True)}, {os.cpu_count()} cores, ", end="")
    print(f"Python {platform.python_version()}, ReportLab {version('reportlab')}\n")
    print("| job | seconds | peak MiB |\n| --- | ---: | ---: |")
    for name, cost in costs.items():
        print(f"| {name} | {cost.seconds:.2f} | {cost.mib:.0f} |")

    ours, theirs = ((folder / name).stat().st_size / 1000 for name in ("1000.pdf", "baseline.pdf"))
    thousand, baseline = "1,000 sheets", "baseline, 1,000 pages"
    pack = ratio("pack for 300 holders", "baseline, 300 pages")
    # What is measured, the figure, what it must reach, the aim, and whether more is better.
    targets = [
        ("1 sheet: time ÷ baseline's", ratio("1 sheet", "baseline, 1 page"), 1, 0.5, False),
        ("1,000 sheets: speed ÷ baseline's", ratio(baseline, thousand), 15, 25, True),
        (f"1,000 sheets: bytes a page (baseline {theirs:,.0f})", ours, 2500, 2000, False),
        ("10,000 sheets: time ÷ that of 1,000", ratio("10,000 sheets", thousand), 11, 11, False),
        ("10,000 sheets: peak MiB", costs["10,000 sheets"].mib, 300, 150, False),
        ("pack for 300: time ÷ baseline's 300 pages", pack, 0.5, 0.25, False),
        ("verify 1,000: speed ÷ baseline's", ratio(baseline, "verify 1,000 sheets"), 1, 5, True),
    ]
    print("\n| measure | figure | must reach | aim | reached |\n| --- | ---: | ---: | ---: | --- |")
    reached = []
    for what, figure, must, aim, more in targets:
        meets = [figure >= goal if more else figure <= goal for goal in (must, aim)]
        reached.append(meets[0])
        shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
        print(f"| {what} | {shown} | {must:,} | {aim:,} | {('NO', 'must', 'aim')[sum(meets)]} |")
    return all(reached)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        medians = run(int(sys.argv[1]) if sys.argv[1:] else 3, Path(scratch))
        sys.exit(not report(medians, Path(scratch)))
