#!/usr/bin/env bash
# Installs the packages and the toolchain, builds build/episweep, and searches simulated data for a planted pair.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh
scripts/install-toolchain.sh
PATH=$PWD/build-tools/bin:$PATH
cmake -S . -B build -G Ninja
cmake --build build --target episweep
build/episweep simulate configs/example-simulate.json
build/episweep run configs/example.json --force
