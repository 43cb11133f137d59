#!/usr/bin/env bash
# Checks that `cmake --install`, the tarball and the .deb of a finished build each run the example
# outside the checkout, with their own libstdc++ and the licence notices. Usage: scripts/check-packages.sh [BUILD_DIR]
set -euo pipefail
source=$(realpath "$(dirname "$0")/..")
build=$(realpath "${1:-$source/build}")
PATH=$source/build-tools/bin:$PATH
work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "$1" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >log 2>&1 || fail "$(cat log)"
}

expect() {
  local text=$1
  shift
  quietly "$@"
  grep --quiet --fixed-strings "$text" log || fail "$1 did not print '$text': $(cat log)"
}

run_example() {
  local program=$1/bin/episweep
  rm -rf configs example-out
  cp -r "$1/share/episweep/configs" .
  quietly "$program" simulate configs/example-simulate.json
  expect "Best overall: snp51,snp151 " "$program" run configs/example.json
  if [[ -e $build/episweep-mpi.so ]]; then
    expect "between 2 ranks" mpirun --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader \
      --mca oob_tcp_if_include lo -n 2 "$program" run configs/example.json --orders 2 --force
  fi
}

# check_runtime PREFIX. ldd resolves as the loader does, so GCC 16 on this machine cannot hide a missing library.
check_runtime() {
  local program=$1/bin/episweep library
  for library in libstdc++.so.6 libgcc_s.so.1; do
    expect "$library => $work/$1/" ldd "$program"
  done
  quietly readelf --dynamic "$program"
  if sed -n 's/.*Library r.*path: \[\(.*\)\]/\1/p' log | tr : '\n' | grep -v '^[$]ORIGIN/'; then
    fail "The RPATH of $program has these entries outside the installation"
  fi
}

# check_notices PREFIX
check_notices() {
  local notices=$1/share/doc/episweep/third-party
  expect "GCC RUNTIME LIBRARY EXCEPTION" cat "$notices"/gcc/*
  quietly "$1/bin/episweep" --version
  if grep --quiet sm_ log; then
    expect "NVIDIA CUDA Toolkit" cat "$notices"/cuda/*
    expect "Thrust is under the Apache" cat "$notices"/cccl/*
  fi
}

check_installation() {
  check_runtime "$1"
  check_notices "$1"
  run_example "$1"
}

echo "cmake --install"
quietly cmake --install "$build" --prefix "$work/staged"
mv staged installed
check_installation installed
cp -r "$source/examples/library" .
quietly cmake -S library -B library/build -G Ninja -DCMAKE_PREFIX_PATH="$work/installed" \
  -DCMAKE_BUILD_RPATH="$work/installed/lib/episweep"
quietly cmake --build library/build
expect "Best pair: snp51 and snp151" library/build/best_pair example-out/data pair

quietly cpack --config "$build/CPackConfig.cmake" -B packages

echo "Tarball"
mkdir unpacked
tar --extract --file packages/episweep-*.tar.gz --directory unpacked --strip-components 1
check_installation unpacked
if ldd unpacked/bin/episweep | grep -Ev "$work/unpacked/|linux-vdso|ld-linux|lib(c|m|dl|pthread|rt)\.so"; then
  fail "The tarball lacks these libraries"
fi
compgen -G "unpacked/share/doc/episweep/third-party/libhts*/copyright" >/dev/null || fail "Notices are missing"

echo ".deb"
for package in packages/*.deb; do dpkg-deb --extract "$package" root; done
check_installation root/usr
expect libtbb dpkg-deb --field packages/episweep_*.deb Depends
if grep -E "mpi|cuda" log; then fail "The .deb should need neither MPI nor CUDA"; fi
