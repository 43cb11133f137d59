#!/usr/bin/env bash
# Installs the packages and the toolchain, builds everything and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh plink1.9
scripts/install-toolchain.sh
PATH=$PWD/build-tools/bin:$PATH
cmake -S . -B build -G Ninja "$@"
cmake --build build
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
