#!/usr/bin/env python3
"""Times every method, missing-call policy and awkward study, to find what costs more than it should."""

import math
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from studies import Study
from timing import ORDERS, TRAIT_OF_METHOD, Job, bench_parser, open_bench, print_header, print_row

VARIANTS_AT_ORDER = {2: 8000, 3: 500, 4: 130}  # with 4,000 subjects
METHODS = ("mdr", "qmdr", "gmdr", "surv", "cox", "qcox", "aft", "daft", "raft", "qaft")
MAIN_EFFECT = "0.05,0.2,0.5"
PURE_INTERACTION = "0.05,0.3,0.05,0.3,0.05,0.3,0.05,0.3,0.05"

# Each row's changes to the study, its flags, and its share of the usual number of combinations.
Row = tuple[dict[str, Any], str, float]
AWKWARD_ROWS: dict[str, Row] = {
    "400 subjects": ({"subjects": 400}, "", 1),
    "few variants": ({}, "", 0.002),
    "20,000 subjects": ({"subjects": 20_000}, "", 0.3),
    "200,000 subjects": ({"subjects": 200_000}, "", 0.05),
    "rare alleles": ({"maf": "0.005,0.05"}, "", 1),
    "common alleles": ({"maf": "0.4,0.5"}, "", 1),
    "strong linkage": ({"linkage": 0.95}, "", 1),
    "duplicated variants": ({"copies": 10}, "", 1),
    "1:20 classes": ({"case_share": 1 / 21}, "", 1),
    "a strong main effect": ({"penetrance": MAIN_EFFECT}, "", 1),
    "a strong interaction": ({"penetrance": PURE_INTERACTION}, "", 1),
    "0.1% missing": ({"missing_rate": 0.001}, "", 1),
    "`top` 10,000": ({}, "--top 10000", 1),
    "10 repeats": ({}, "--repeats 10", 0.2),
    "`require`": ({}, "--require snp7", 20),
    "a 10-level factor": ({"factor_levels": 10}, "", 1),
    "100 permutations": ({}, "--permutations 100", 0.005),
}


# The screen rules out little or nothing here, so these get fewer combinations.
SLOW = {("surv", "available"): 0.002, ("aft", "em"): 0.01, ("raft", "em"): 0.01}


def rows() -> Iterator[tuple[str, str, Row]]:
    for method in METHODS:
        share = 0.1 if method == "surv" else 1
        yield method, "no missing calls", ({}, "", share)
        yield (
            method,
            "0.01% missing, `complete`",
            ({"missing_rate": 0.0001}, "--missing complete", share / 10),
        )
        for policy in ("mode", "category", "available", "em"):
            if (method, policy) != ("surv", "em"):
                row = ({"missing_rate": 0.02}, f"--missing {policy}", SLOW.get((method, policy), share / 2))
                yield method, f"2% missing, `{policy}`", row
    for method in ("mdr", "qmdr"):
        for name, row in AWKWARD_ROWS.items():
            if method == "mdr" or name not in ("1:20 classes", "a 10-level factor"):
                yield method, name, row


def job_of(method: str, row: Row, order: int, scale: float) -> Job:
    changes, flags, share = row
    variants = math.ceil(VARIANTS_AT_ORDER[order] * (share * scale) ** (1 / order))
    study = Study(variants, trait=TRAIT_OF_METHOD.get(method, "survival"), **changes)
    return Job(study, order, f"--method {method} {flags}")


def main() -> None:
    parser = bench_parser(__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of combinations")
    parser.add_argument("--against", type=Path, help="another build, to time too and to compare results with")
    args = parser.parse_args()
    with open_bench(args) as bench:
        plink = bench.plink_rate()
        print_header(plink)
        for method, name, row in rows():
            work = f"`{method}`, {name}"
            if not re.search(args.only, work):
                continue
            figures = []
            for job in (job_of(method, row, order, args.scale) for order in ORDERS):
                timed = bench.run(job)
                figures.append(f"{timed.rate / plink:.3g} R")
                if args.against:
                    other = replace(bench, program=args.against).run(job)
                    figures[-1] += f" against {other.rate / plink:.3g}"
                    if other.results["orders"] != timed.results["orders"]:
                        sys.exit(f"The results differ for {job}")
            print_row(work, figures)


if __name__ == "__main__":
    main()
