#!/usr/bin/env python3
"""Checks the machine code of the tensor-core screens, without a GPU.

Usage: check_kernels.py LIBRARY, with cuobjdump and nvdisasm on the PATH.
"""

import re
import subprocess
import sys
from dataclasses import dataclass

ARCHITECTURES = {"sm_75", "sm_80", "sm_90a", "sm_100", "sm_120"}
TENSOR_KERNELS = re.compile("small_cohort|large_cohort|write_records|gather_operands")
MAX_LOOP_RATIO = 1.2

# Mangled template arguments: `mdr` without missing calls, and the instruction set.
SMALL = "screen_small_cohort.*BoundKindE0.*ThirdPlaneE0.*InstructionSetE"
LARGE = "multiply_large_cohort.*InstructionSetE"


@dataclass(frozen=True)
class LoopLimit:
    """A loop on sm_90a, and the length of the timed prototype's loop that does the same work."""

    name: str
    kernel_pattern: str
    opcode: str  # the loops checked are the innermost ones that have it
    reference_length: int


LOOP_LIMITS = [
    LoopLimit("small-mma, step", SMALL + "1", "BMMA", 45),
    LoopLimit("small-mma, fold", SMALL + "1", "HMNMX2", 452),
    LoopLimit("small-wgmma, step", SMALL + "2", "BGMMA", 45),
    LoopLimit("small-wgmma, fold", SMALL + "2", "HMNMX2", 452),
    LoopLimit("large-mma, stage", LARGE + "1ELb1", "BMMA", 64),
    LoopLimit("large-wgmma, stage", LARGE + "2ELb1", "BGMMA", 54),
]


def run_cuobjdump(*arguments: str) -> str:
    return subprocess.run(["cuobjdump", *arguments], check=True, capture_output=True, text=True).stdout


def read_stack_sizes(library: str) -> dict[tuple[str, str], int]:
    """Returns the bytes of local memory of each (architecture, tensor-core kernel)."""
    sizes = {}
    for section in run_cuobjdump("--dump-resource-usage", library).split("arch = ")[1:]:
        for kernel, size in re.findall(r"Function (\S+):\s+REG:\d+ STACK:(\d+)", section):
            if TENSOR_KERNELS.search(kernel):
                sizes[section.split()[0], kernel] = int(size)
    return sizes


def measure_loop_length(listing: str, opcode: str) -> int:
    """Returns the instruction count of the longest innermost loop with `opcode`, less its innermost loops."""
    code = re.findall(r"/\*[0-9a-f]{4,}\*/\s+(.*?);", listing)
    loops = []
    for index, text in enumerate(code):
        branch = re.search(r"BRA.* 0x([0-9a-f]+)", text)
        if branch and (first := int(branch[1], 16) // 16) < index:
            loops.append(set(range(first, index + 1)))
    # A failed barrier wait branches back from behind the kernel's exit.
    loops = [loop for loop in loops if not any("EXIT" in code[index] for index in loop)]
    innermost = [loop for loop in loops if not any(other < loop for other in loops)]
    matching = [loop for loop in loops if any(opcode in code[index] for index in loop)]
    return max(
        len(loop.difference(*(inner for inner in innermost if inner < loop)))
        for loop in matching
        if not any(other < loop for other in matching)
    )


def check_library(library: str) -> list[str]:
    """Prints the measurements and returns the failures."""
    sizes = read_stack_sizes(library)
    failures = [f"No machine code for {name}" for name in ARCHITECTURES - {key[0] for key in sizes}]
    failures += [f"{size} bytes of local memory in {key}" for key, size in sizes.items() if size > 0]
    print(f"{len(sizes)} kernels, {sum(size > 0 for size in sizes.values())} with local memory")
    for limit in LOOP_LIMITS:
        kernel = next(kernel for _, kernel in sizes if re.search(limit.kernel_pattern, kernel))
        listing = run_cuobjdump("--dump-sass", "--gpu-architecture", "sm_90a", "--function", kernel, library)
        length = measure_loop_length(listing, limit.opcode)
        print(f"{limit.name}: {length} instructions, {length / limit.reference_length:.2f}x the reference")
        if length > MAX_LOOP_RATIO * limit.reference_length:
            failures.append(f"{limit.name} is over {MAX_LOOP_RATIO}x the reference length")
    return failures


if __name__ == "__main__":
    sys.exit("\n".join(check_library(sys.argv[1])) or None)
