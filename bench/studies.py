"""Simulated studies for the benchmarks, as PLINK files."""

import random
import subprocess
import zlib
from dataclasses import dataclass
from pathlib import Path

BED_MAGIC_BYTES = 3
TRAIT_FLAGS = {
    "case_control": "--trait status",
    "quantitative": "--trait value",
    "survival": "--time time --event event",
}


@dataclass(frozen=True)
class Study:
    variants: int
    subjects: int = 4000
    trait: str = "case_control"
    case_share: float = 0.5
    maf: str = "0.05,0.5"
    missing_rate: float = 0
    penetrance: str = ""
    linkage: float = 0
    copies: int = 1  # of each variant
    factor_levels: int = 0

    def write(self, program: Path, folder: Path, seed: int) -> Path:
        """Simulates the study unless the folder has it, and returns the files' prefix."""
        prefix = folder / f"study-{zlib.crc32(repr((self, seed)).encode()):08x}"
        if prefix.with_suffix(".bed").exists():
            return prefix
        cases = round(self.subjects * self.case_share)
        flags = f"--cases {cases} --controls {self.subjects - cases} --variants {self.variants} --seed {seed}"
        flags += f" --trait {self.trait} --noise-maf {self.maf} --missing-rate {self.missing_rate}"
        flags += f" --linkage {self.linkage}"
        flags += " --censoring 0.3" if self.trait == "survival" else ""
        flags += f" --penetrance {self.penetrance}" if self.penetrance else ""
        command: list[str | Path] = [program, "simulate", *flags.split(), "--out", prefix]
        subprocess.run(command, check=True, capture_output=True)
        if self.copies > 1:
            self.duplicate_variants(prefix.with_suffix(".bed"))
        if self.factor_levels > 0:
            self.write_factor(prefix, random.Random(seed))
        return prefix

    def flags(self, prefix: Path) -> list[object]:
        """The flags of `episweep run` that read the study."""
        if self.trait == "case_control" and self.factor_levels == 0:
            return ["--bfile", prefix]
        flags = TRAIT_FLAGS[self.trait] + (" --factors site" if self.factor_levels > 0 else "")
        return ["--bfile", prefix, "--pheno", prefix.with_suffix(".pheno"), *flags.split()]

    def duplicate_variants(self, bed: Path) -> None:
        calls = bytearray(bed.read_bytes())
        size = (self.subjects + 3) // 4
        for variant in range(self.variants):
            start = BED_MAGIC_BYTES + variant * size
            first = start - variant % self.copies * size
            calls[start : start + size] = calls[first : first + size]
        bed.write_bytes(calls)

    def write_factor(self, prefix: Path, rng: random.Random) -> None:
        rows = ["FID IID status site"]
        for line in prefix.with_suffix(".fam").read_text().splitlines():
            family, subject, *_, status = line.split()
            rows.append(f"{family} {subject} {status} site{rng.randrange(self.factor_levels)}")
        prefix.with_suffix(".pheno").write_text("\n".join(rows) + "\n")
