#!/usr/bin/env bash
# Times and validates this machine's GPU: the benchmark grid, the 1-bit peak, the tests against the CPU, and
# compute-sanitizer. Each step has a timeout, and they add up to 9 minutes.
#
#   scripts/check-gpu.sh [REPORT_DIR]     from a checkout in which scripts/test.sh has built everything
#   scripts/check-gpu.sh --pack DIR       copies this script, its programs and their libraries to DIR, from
#                                         where it runs on a machine with only the driver and the toolkit
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

if [[ -d $here/lib ]]; then
  programs=("$here"/{gpu_test,gpu_peak,gpu_grid})
  export LD_LIBRARY_PATH=$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
else
  programs=("$here"/../build/{tests/backends/gpu_test,bench/gpu_peak,bench/gpu_grid})
fi
for program in "${programs[@]}"; do
  [[ -x $program ]] || { echo "$program is missing. Run scripts/test.sh with the CUDA toolkit installed." >&2; exit 2; }
done

if [[ ${1:-} == --pack ]]; then
  pack=${2:?--pack needs a directory}
  mkdir -p "$pack/lib"
  cp "$0" "${programs[@]}" "$pack"
  strip "$pack"/gpu_*
  # The C library belongs to the machine that runs them.
  ldd "${programs[@]}" | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread)\.so/ { print $3 }' | sort -u | xargs cp -t "$pack/lib"
  exit
fi

report=${1:-gpu-report}
mkdir -p "$report"
PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin
failed=0
rows=()

# run_step NAME TIMEOUT COMMAND...; a skipped test means that there was no GPU, so it fails the step.
run_step() {
  local name=$1 timeout_seconds=$2 start=$SECONDS result=passed status=0
  shift 2
  timeout "$timeout_seconds" "$@" >"$report/$name.log" 2>&1 || status=$?
  if ((status == 124)); then
    result="timed out"
  elif ((status != 0)) || grep -q SKIPPED "$report/$name.log"; then
    result=FAILED
  fi
  [[ $result == passed ]] || failed=1
  rows+=("| $name | $result | $((SECONDS - start)) s |")
}

print_to_report() { tee --append "$report/report.md"; }

nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv,noheader 2>&1 | tee "$report/report.md" || true
run_step grid 120 "${programs[2]}"
run_step peak 15 "${programs[1]}"
cat <(echo) "$report/grid.log" <(echo) "$report/peak.log" | print_to_report

sanitize=(compute-sanitizer --error-exitcode 1)
# The gmdr instance of the excluded test always skips.
run_step tests 225 "${programs[0]}" --gtest_filter='-*FarFromZero*gmdr'
run_step memcheck 90 "${sanitize[@]}" --tool memcheck "${programs[0]}" --gtest_filter='*FewNull*_mdr:*FewNull*wgmma_qmdr:*ScoresEvery*_mdr'
run_step racecheck 90 "${sanitize[@]}" --tool racecheck "${programs[0]}" --gtest_filter='*Coarse*mma_mdr:*Coarse*wgmma_qmdr'
printf '%s\n' "" "| Step | Result | Time |" "|---|---|---|" "${rows[@]}" | print_to_report
exit "$failed"
