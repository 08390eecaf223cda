#!/usr/bin/env bash
# Holds scripts/setup.sh to other people's machines, with stand-ins for their package managers.
set -euo pipefail
source_root=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
checkout="$work/my games/gipfel"
mkdir -p "$checkout/scripts" "$work/bin"
cp "$source_root/scripts/setup.sh" "$checkout/scripts"
cp "$source_root/environment.yml" "$checkout"
unset MAMBA_EXE CONDA_EXE GIPFEL_JOBS GIPFEL_PACKAGES GIPFEL_CUDA GIPFEL_PYTORCH
export PATH=$work/bin:$PATH XDG_CACHE_HOME=$work/cache LOG=$work/log

put() { mkdir -p "$(dirname "$work/$1")" && echo "$2" >"$work/$1"; }
stand_in() { put "$1" "#!/bin/sh"$'\n'"$2" && chmod +x "$work/$1"; }

# expect PATTERN COMMANDS: what they print, and then what the stand-ins logged, must match.
expect() {
  local found
  : >"$LOG"
  found=$(bash -euo pipefail -c 'source "$0"; eval "$1"' "$checkout/scripts/setup.sh" "$2" 2>&1) || true
  found+=$(<"$LOG")
  [[ $found =~ $1 ]] || { echo "'$2' gave this, and not '$1':"$'\n'"$found" && exit 1; }
}

# shellcheck disable=SC2016 # for the stand-ins' shell
{
  stand_in elsewhere/conda 'echo "conda $*" >>"$LOG"'
  stand_in bin/nproc 'echo 64'
  stand_in bin/sudo 'exec "$@"'
  stand_in bin/apt-get 'echo "apt-get $1" >>"$LOG"'
  stand_in bin/dpkg-query 'exit 1'
  stand_in bin/apt-cache 'case $2 in "$LACKS") ;; cmake) echo "  Candidate: $CMAKE";; *) echo "  Candidate: 9:99";; esac'
}

for variable in MAMBA_EXE CONDA_EXE; do
  rm -rf "$work/cache"
  expect "conda create .*--prefix $work/cache/gipfel/[0-9]+/cpu --override-channels --channel conda-forge cxx-compiler=" \
    "$variable=$work/elsewhere/conda; find_dependencies"
  [[ -f $checkout/.deps/cpu.done ]]
done
expect '^$' "CONDA_EXE=$work/elsewhere/conda; find_dependencies"

stand_in venv/python3 ''
mkdir "$checkout/build"
export CONDA_EXE=$work/elsewhere/conda
# shellcheck disable=SC2016 # for the shell that `expect` starts
{
  show='find_dependencies; echo "${cmake_args[-1]}"; echo "$toolchain" >"$build/toolchain.txt"'
  expect "-DGIPFEL_PYTORCH=$work/venv/python3conda create .*/pytorch .* ninja=[0-9.]+ tbb" \
    "cd $work; GIPFEL_PYTORCH=venv/python3; $show"
  expect "^-DGIPFEL_PYTORCH=$work/venv/python3$" "$show"
  expect '^-DCMAKE_CXX_COMPILER=.*/cpu/' "GIPFEL_PYTORCH=0; $show"
  expect "'nothing', which is no program" "GIPFEL_PYTORCH=nothing; $show"
}
unset CONDA_EXE

if type -P dpkg >/dev/null; then
  expect 'apt-get update.apt-get install$' 'export LACKS=none CMAKE=3.25.1; use_debian'
  expect 'lacks libtorch-dev\..*install micromamba.*apt-get update$' 'export LACKS=libtorch-dev CMAKE=3.28; use_debian'
  expect 'lacks cmake \(3.22.1 is too old\).*apt-get update$' 'export LACKS=none CMAKE=3.22.1; use_debian'
fi

mkdir "$checkout/bundled"
stand_in bin/c++ 'echo 11.4.0'
stand_in bin/g++-13 'echo 13'
expect 'set GIPFEL_PYTORCH=python3$' 'GIPFEL_PYTORCH=0; find_dependencies'
expect 'older than GCC 12' "unset CXX; GIPFEL_PYTORCH=$work/venv/python3; find_dependencies"
expect "^-DGIPFEL_PYTORCH=$work/venv/python3$" \
  "CONDA_EXE=$work/elsewhere/conda CXX=g++-13 GIPFEL_PYTORCH=$work/venv/python3; $show; [[ \$cmake == */bundled/* ]] || echo no"

put root/proc/meminfo 'MemTotal: 300000000 kB'
put root/proc/self/cgroup '0::/job/step'
put root/sys/fs/cgroup/job/step/cpu.max 'max 100000'
put root/sys/fs/cgroup/job/step/memory.max max
expect '^64$' "job_count $work/root"
put root/sys/fs/cgroup/job/cpu.max '550000 100000'
expect '^6$' "job_count $work/root"
put root/sys/fs/cgroup/memory.max 5000000000
expect '^3$' "job_count $work/root"
put root/proc/self/cgroup $'4:memory:/\n3:cpu,cpuacct:/'
put root/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us 200000
put root/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us 100000
expect '^2$' "job_count $work/root"
put root/sys/fs/cgroup/memory/memory.limit_in_bytes 1000000000
expect '^1$' "job_count $work/root"
expect '^9$' "GIPFEL_JOBS=9; job_count $work/root"
echo "the set-up works"
