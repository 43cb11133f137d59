"""Times whole episweep runs on the CPU beside PLINK.

Rates are combinations x subjects per second, as multiples of R: the rate of
`plink1.9 --fast-epistasis boost --threads 1` on 5,000 variants x 4,000 subjects, timed in the same run.
"""

import argparse
import json
import math
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from studies import Study

ORDERS = (2, 3, 4)
TRAIT_OF_METHOD = {"mdr": "case_control", "qmdr": "quantitative"}  # the others get survival times


@dataclass(frozen=True)
class Job:
    study: Study
    order: int
    flags: str = ""
    threads: int = 1
    launcher: str = ""


@dataclass(frozen=True)
class Timed:
    seconds: float
    results: dict[str, Any]

    @property
    def rate(self) -> float:
        searches = 1 + self.results["config"]["permutations"]
        combinations = self.results["orders"][0]["combinations"] * searches
        return float(combinations * self.results["samples"] / self.seconds)


@dataclass(frozen=True)
class Bench:
    program: Path
    folder: Path
    seed: int
    rounds: int

    def fastest(self, *command: object) -> float:
        """The least wall time of the rounds, since other work on the machine only ever adds to it."""
        times = []
        for _ in range(self.rounds):
            shutil.rmtree(self.folder / "out", ignore_errors=True)  # or a shard would resume
            start = time.perf_counter()
            done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
            times.append(time.perf_counter() - start)
            if done.returncode != 0:
                sys.exit(f"{command[0]} failed:\n{done.stderr}")
        return min(times)

    def plink_rate(self) -> float:
        study = Study(variants=5000)
        prefix = study.write(self.program, self.folder, self.seed)
        flags = "--fast-epistasis boost --threads 1 --allow-no-sex".split()
        seconds = self.fastest("plink1.9", "--bfile", prefix, *flags, "--out", self.folder / "plink")
        return math.comb(study.variants, 2) * study.subjects / seconds

    def seconds(self, job: Job) -> float:
        study_flags = job.study.flags(job.study.write(self.program, self.folder, self.seed))
        flags = f"--orders {job.order} --backend cpu --threads {job.threads} {job.flags}".split()
        command = [*job.launcher.split(), self.program, "run", *study_flags, *flags]
        return self.fastest(*command, "--out", self.folder / "out")

    def run(self, job: Job) -> Timed:
        return Timed(self.seconds(job), json.loads((self.folder / "out/results.json").read_text()))


def print_header(plink_rate: float) -> None:
    print(f"R = {plink_rate / 1e9:.1f} G/s\n")
    print_row("Work", [f"Order {order}" for order in ORDERS])
    print("|---" * (1 + len(ORDERS)) + "|")


def print_row(work: str, cells: list[str]) -> None:
    print(f"| {work} | {' | '.join(cells)} |", flush=True)


def bench_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("only", nargs="?", default="", help="a regular expression for the rows to time")
    parser.add_argument("--program", type=Path, default=Path(__file__).parent.parent / "build/episweep")
    parser.add_argument("--seed", type=int, default=1, help="of the simulated data")
    parser.add_argument("--rounds", type=int, default=1, help="times to run each command; the fastest counts")
    parser.add_argument("--keep", type=Path, help="an existing folder in which to keep the simulated data")
    return parser


@contextmanager
def open_bench(args: argparse.Namespace) -> Iterator[Bench]:
    if shutil.which("plink1.9") is None:
        sys.exit("Install PLINK first: scripts/install-packages.sh plink1.9")
    with tempfile.TemporaryDirectory() as folder:
        yield Bench(args.program, args.keep or Path(folder), args.seed, args.rounds)
