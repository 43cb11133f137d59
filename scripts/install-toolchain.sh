#!/usr/bin/env bash
# Installs the CUDA toolkit in build-tools/cuda, where CMake looks first. If the default compiler is not GCC 16 or
# CMake is older than 4.4, installs those too, in build-tools/bin. Run scripts/install-packages.sh first.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/build-tools
PATH=$tools/bin:$PATH

install_wheels() { "$tools/venv/bin/pip" install --quiet --disable-pip-version-check "$@"; }

# Clang defines __GNUC__ as 4.
get_gcc_major_version() { echo __GNUC__ | "${CXX:-c++}" -E -P -x c++ - 2>/dev/null || echo 0; }

get_cmake_version() { cmake --version 2>/dev/null | awk 'NR == 1 { print $3 }'; }

install_conda_gcc() {
  install_wheels py-rattler==0.30.2
  "$tools/venv/bin/python" scripts/install-gcc.py "$tools/gcc"
  # These specs would put build-tools/gcc/lib, with its own zlib, in the RPATH of the packaged program.
  rm --force "$tools"/gcc/lib/gcc/*/*/specs
  # --sysroot=/ selects the distribution's C library and -dev packages.
  printf '#!/usr/bin/env bash\nexec %q --sysroot=/ "$@"\n' "$tools/gcc/bin/g++" |
    install --mode=755 /dev/stdin "$tools/bin/c++"
}

mkdir -p "$tools/bin"
[[ -x $tools/venv/bin/pip ]] || python3 -m venv "$tools/venv"

if (($(get_gcc_major_version) < 16)); then
  echo "Installing GCC 16"
  if apt-cache pkgnames g++-16 | grep --line-regexp --fixed-strings g++-16 >/dev/null; then
    scripts/install-packages.sh g++-16
    ln -sf "$(command -v g++-16)" "$tools/bin/c++"
  else
    install_conda_gcc
  fi
fi

if ! dpkg --compare-versions "$(get_cmake_version)" ge 4.4; then
  echo "Installing CMake 4.4"
  install_wheels 'cmake==4.4.*'
  ln -sfr "$tools"/venv/bin/{cmake,cpack,ctest} "$tools/bin"
fi

install_wheels --requirement scripts/requirements-cuda.txt
site_packages=$("$tools/venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')
ln -sfnr "$site_packages/nvidia/cu13" "$tools/cuda"
# The wheels lack these two files of the toolkit's layout.
ln -sf libcudart.so.13 "$tools/cuda/lib/libcudart.so"
cp "$site_packages"/nvidia_cuda_runtime-*.dist-info/licenses/LICENSE "$tools/cuda/EULA.txt"
