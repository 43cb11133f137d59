#!/usr/bin/env bash
# Builds the libFuzzer targets with sanitizers and runs them: tests/fuzz/run.sh [SECONDS [TARGET...]]
# Needs the toolchain of scripts/test.sh, and clang-22 with libclang-rt-22-dev or a later Clang in CXX.
# Inputs that reach new code, and any that fail, are kept in build-fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
PATH=$PWD/build-tools/bin:$PATH
gcc_directory=$(dirname "$(c++ -print-libgcc-file-name)")

seconds=${1:-600}
targets=("${@:2}")
[[ ${#targets[@]} -gt 0 ]] || targets=(config formats plink tables)

cmake -S . -B build-fuzz -G Ninja -DCMAKE_CXX_COMPILER="${CXX:-clang++-22}" -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=fuzzer-no-link --gcc-install-dir=$gcc_directory" \
  -DEPISWEEP_FUZZ=ON -DEPISWEEP_SANITIZE=ON -DEPISWEEP_CUDA=OFF
for target in "${targets[@]}"; do
  cmake --build build-fuzz --target "fuzz_$target"
  mkdir -p "build-fuzz/corpus/$target"
  "build-fuzz/tests/fuzz/fuzz_$target" -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1024 \
    -artifact_prefix="build-fuzz/$target-" "build-fuzz/corpus/$target" "tests/fuzz/seeds/$target"
done
