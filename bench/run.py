#!/usr/bin/env python3
"""Times the benchmark's studies against their targets, and prints the first table of docs/speed.md."""

import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from studies import Study
from timing import ORDERS, TRAIT_OF_METHOD, Bench, Job, bench_parser, open_bench, print_header, print_row

VARIANTS_AT_ORDER = {2: 20_000, 3: 1000, 4: 250}
# Fewer, to keep the time alike. That makes reading the files and sorting the subjects weigh more.
VARIANTS_OF_LARGE_STUDY = {2: 6000, 3: 450, 4: 130}
LONG_JOB = Job(Study(variants=1700), 3)
MPIRUN = "mpirun --allow-run-as-root --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo -n 2"

# By method and order, in R.
TARGETS: dict[str, dict[int, float]] = {
    "mdr": {2: 15, 3: 9, 4: 3},
    **{method: {2: 3, 3: 3, 4: 1} for method in ("qcox", "qmdr")},
    "cox": {2: 4},
    "daft": {2: 4},
    **{method: {2: 2.0, 3: 2.0} for method in ("qaft", "gmdr", "aft", "raft")},
    "surv": {2: 0.3},
}
EM_TARGETS: dict[int, float] = {2: 5, 3: 3, 4: 1}


@dataclass(frozen=True)
class Row:
    """Measures one figure for each order that has a target."""

    work: str
    targets: dict[int, float]
    measure: Callable[[int], float]
    unit: str = " R"
    is_limit: bool = False

    def cell(self, order: int) -> str:
        if order not in self.targets:
            return ""
        figure, target = self.measure(order), self.targets[order]
        met = figure <= target if self.is_limit else figure >= target
        return f"{figure:.3g}{self.unit} ({target:g}{'' if met else ', MISSED'})"


def job_of(method: str, order: int, subjects: int = 4000, missing_rate: float = 0, flags: str = "") -> Job:
    variants = (VARIANTS_OF_LARGE_STUDY if subjects > 4000 else VARIANTS_AT_ORDER)[order]
    study = Study(variants, subjects, TRAIT_OF_METHOD.get(method, "survival"), missing_rate=missing_rate)
    return Job(study, order, f"--method {method} {flags}")


def rows(bench: Bench, plink: float) -> Iterator[Row]:
    @functools.cache
    def rate(job: Job) -> float:
        return bench.run(job).rate / plink

    def rate_of(method: str, subjects: int, missing_rate: float, flags: str, order: int) -> float:
        return rate(job_of(method, order, subjects, missing_rate, flags))

    def cost_of_missing(method: str, order: int) -> float:
        return rate(job_of(method, order)) / rate(job_of(method, order, missing_rate=0.001))

    for method, targets in TARGETS.items():
        yield Row(f"`{method}`", targets, functools.partial(rate_of, method, 4000, 0, ""))
    for subjects in (4000, 100_000):
        measure = functools.partial(rate_of, "mdr", subjects, 0.02, "--missing em")
        yield Row(f"`mdr`, EM, 2% missing, {subjects:,} subjects", EM_TARGETS, measure)
    for method in ("mdr", "qmdr"):
        measure = functools.partial(rate_of, method, 100_000, 0, "")
        yield Row(f"`{method}`, 100,000 subjects", TARGETS[method], measure)
    yield Row("`mdr`, 500 subjects", {3: 1}, functools.partial(rate_of, "mdr", 500, 0, ""))
    for method in ("mdr", "qmdr"):
        measure = functools.partial(cost_of_missing, method)
        yield Row(
            f"`{method}`, cost of 0.1% missing", dict.fromkeys(ORDERS, 1.5), measure, "x", is_limit=True
        )

    def gain_of_threads(order: int) -> float:
        return rate(replace(job_of("mdr", order), threads=2)) / rate(job_of("mdr", order))

    yield Row("`mdr`, gain from two threads", dict.fromkeys(ORDERS, 1.8), gain_of_threads, "x")


def long_job_rows(bench: Bench) -> Iterator[Row]:
    @functools.cache
    def seconds(flags: str = "--checkpoint-seconds 86400", launcher: str = "") -> float:
        return bench.seconds(replace(LONG_JOB, flags=flags, launcher=launcher))

    def shard_gap(_order: int) -> float:
        shards = [seconds(f"--shard {index}/4") for index in range(1, 5)]
        return 100 * (max(shards) / min(shards) - 1)

    # Saving 30 times as often as by default lifts the cost toward what a clock can see.
    def checkpoint_cost(_order: int) -> float:
        return 100 * max(0, seconds("--checkpoint-seconds 1") / seconds() - 1) / 30

    yield Row("`mdr`, gain from two ranks", {3: 1.8}, lambda _: seconds() / seconds("", MPIRUN), "x")
    yield Row("`mdr`, slowest of 4 shards over the fastest", {3: 10}, shard_gap, "%", is_limit=True)
    yield Row("`mdr`, cost of checkpoints", {3: 1}, checkpoint_cost, "%", is_limit=True)


def main() -> None:
    args = bench_parser(__doc__).parse_args()
    with open_bench(args) as bench:
        plink = bench.plink_rate()
        print_header(plink)
        for row in (*rows(bench, plink), *long_job_rows(bench)):
            if re.search(args.only, row.work):
                print_row(row.work, [row.cell(order) for order in ORDERS])


if __name__ == "__main__":
    main()
