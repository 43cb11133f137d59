#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that the build and the tests need, and any others that are named.
set -euo pipefail

packages=(
  ca-certificates dpkg-dev file libc6-dev ninja-build openmpi-bin pkg-config python3 python3-venv
  libboost-context-dev libboost-dev libcli11-dev libcsv-dev libeigen3-dev libfast-float-dev libfmt-dev
  libgmock-dev libgtest-dev libhts-dev libhwy-dev libopenmpi-dev librandom123-dev libspdlog-dev libtbb-dev
  libixion-dev libminizip-dev liborcus-dev libxxhash-dev nlohmann-json3-dev zlib1g-dev
  "$@"
)

missing=()
for package in "${packages[@]}"; do
  status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
  [[ $status == installed* ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
