# shellcheck shell=bash
# Sourced by the other scripts: finds or installs the dependencies, and builds.
#   GIPFEL_PACKAGES=conda|debian  chooses the source of packages; by default conda if it is there
#   GIPFEL_CUDA=1                 takes conda-forge's CUDA build of LibTorch, until GIPFEL_CUDA=0
#   GIPFEL_PYTORCH=python3        takes the LibTorch in that Python's PyTorch, until GIPFEL_PYTORCH=0
#   GIPFEL_JOBS=N                 compiles N files at once; by default as the cores and the memory allow
#   GIPFEL_CMAKE_ARGS=...         adds arguments to CMake

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
bundled=$root/bundled
without_libtorch= # A script that builds no training sets this.
with_clang=       # A script sets this to compile with Clang, where the packages are conda's.

debian_packages=(g++ cmake ninja-build libtbb-dev libeigen3-dev libyaml-cpp-dev libgtest-dev libcli11-dev
  nlohmann-json3-dev libhwy-dev libzstd-dev libfmt-dev libboost-dev libzip-dev)

declare -A least_versions=([g++]=4:12 [cmake]=3.25 [libtorch-dev]=1.13)

# shellcheck disable=SC2016 # for the user's shell
conda_advice='To take everything from conda-forge, with no root, install micromamba:
  "${SHELL}" <(curl -L micro.mamba.pm/install.sh)
and run this again in a new terminal.'

say() { echo "gipfel: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

# conda-forge's compilers fail from a path with a space, so such a checkout keeps its packages
# elsewhere, and .deps is a link to them. Sets `deps`.
place_deps() {
  local plain='^[[:alnum:]/._+@-]+$' home
  deps=$root/.deps
  [[ $root =~ $plain ]] && return
  for home in "${XDG_CACHE_HOME:-${HOME:-}/.cache}/gipfel" "/var/tmp/gipfel-$EUID"; do
    if [[ $home =~ $plain ]] && mkdir -p "$home" 2>/dev/null && [[ -O $home && ! -L $home ]]; then
      deps=$home/$(cksum <<<"$root" | cut -d ' ' -f 1)
      mkdir -p "$deps"
      [[ $root/.deps -ef $deps ]] || { rm -rf "$root/.deps" && ln -s "$deps" "$root/.deps"; }
      return
    fi
  done
  fail "set XDG_CACHE_HOME to a folder of yours whose path has no spaces, for the packages"
}

# In a user's shell these are often functions, and only the variables name the programs.
find_conda() {
  local program
  for program in "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    [[ -f $program && -x $program ]] && echo "$program" && return
  done
  type -P micromamba || type -P mamba || type -P conda
}

# ensure_environment NAME FILE: makes $deps/NAME from the file's dependencies, unless it is so already.
ensure_environment() {
  place_deps
  local prefix=$deps/$1 wanted conda packages
  wanted=$(<"$2")
  is_installed() { [[ -f $prefix.done && $(<"$prefix.done") == "$prefix $wanted" ]]; }
  is_installed && return
  conda=$(find_conda) || fail "this needs micromamba, mamba or conda. $conda_advice"
  mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^ *- \([^ ]*\).*/\1/p' "$2")
  mkdir -p "$deps"
  {
    flock 8 # Scripts may run side by side, and all environments share conda's cache.
    is_installed && return
    say "installing packages from conda-forge into $prefix, once"
    rm -rf "$prefix" "$prefix.done"
    # `env create` would also ask the user's default channels, whose terms can stop it.
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      "${packages[@]}" >&2 </dev/null || fail "$conda could not install the packages of $2"
    echo "$prefix $wanted" >"$prefix.done"
  } 8>"$deps/install.lock"
}

# use_clang PREFIX: compiles with the linters' Clang, against the libraries in that environment.
use_clang() {
  ensure_environment lint "$root/.ci/environment.yml"
  local clang=$deps/lint/bin/clang flags libraries="-B$1/bin -L$1/lib -Wl,-rpath,$1/lib,-rpath-link,$1/lib"
  flags="--no-default-config -w $(clang_flags "$1/bin/c++" | xargs)"
  # A C program that loads the instrumented library needs the sanitizers' C++ runtime too.
  cmake_args+=("-DCMAKE_C_COMPILER=$clang" "-DCMAKE_CXX_COMPILER=$clang" "-DCMAKE_C_FLAGS=$flags"
    "-DCMAKE_CXX_FLAGS=--driver-mode=g++ $flags" "-DCMAKE_SHARED_LINKER_FLAGS=$libraries"
    "-DCMAKE_EXE_LINKER_FLAGS=$libraries -fsanitize-link-c++-runtime -lstdc++")
  toolchain+=$'\n'$(<"$root/.ci/environment.yml")$'\n'
  PATH=$deps/lint/bin:$PATH # The sanitizers look there for llvm-symbolizer.
}

use_conda() {
  local name=cpu file=$root/environment.yml
  if [[ -n $without_libtorch ]]; then
    name=light
    place_deps
    file=$deps/light.yml
    mkdir -p "$deps"
    { grep -Ev '^ *- (libtorch|libonnx|libprotobuf|openmpi)' "$root/environment.yml" && echo '  - patchelf=0.19'; } >"$file"
  elif [[ ${GIPFEL_CUDA:-0} == 1 ]]; then
    name=cuda
    file=$root/environment-cuda.yml
    export CONDA_OVERRIDE_CUDA=${CONDA_OVERRIDE_CUDA:-12.9} # so that it builds where there is no driver
  elif [[ -n $python ]]; then
    name=pytorch
    file=$build/environment.yml
    # PyTorch may bring a Protobuf of its own, which would clash with ONNX's.
    grep -Ev '^ *- (libtorch|libonnx|libprotobuf)' "$root/environment.yml" >"$file"
  fi
  ensure_environment "$name" "$file"
  local prefix=$deps/$name
  cmake=$prefix/bin/cmake
  cmake_args=("-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_MAKE_PROGRAM=$prefix/bin/ninja"
    "-DCMAKE_C_COMPILER=$prefix/bin/cc" "-DCMAKE_CXX_COMPILER=$prefix/bin/c++")
  if [[ ${GIPFEL_CUDA:-0} == 1 ]]; then
    local toolkit
    toolkit=$(echo "$prefix"/targets/*-linux)
    cmake_args+=("-DCMAKE_CUDA_COMPILER=$prefix/bin/nvcc" "-DCMAKE_CUDA_HOST_COMPILER=$prefix/bin/c++"
      "-DCUDA_TOOLKIT_ROOT_DIR=$toolkit" "-DCUDAToolkit_ROOT=$toolkit")
  fi
  toolchain=$(<"$file")
  if [[ -n $python ]]; then
    cmake_args+=("-DGIPFEL_PYTORCH=$python")
    toolchain+=$'\n'"python: $python"$'\n'
  fi
  if [[ -n $with_clang ]]; then use_clang "$prefix"; fi
}

is_recent() { [[ -n $2 ]] && dpkg --compare-versions "$2" ge "${least_versions[$1]:-0}"; }

# install_debian_packages ADVICE PACKAGE...: installs all that are missing, or else none.
install_debian_packages() {
  local advice=$1 package version missing=() lacking=() as_root=()
  for package in "${@:2}"; do
    version=$(dpkg-query -W -f '${db:Status-Status} ${Version}' "$package" 2>/dev/null) || true
    [[ $version == installed* ]] && is_recent "$package" "${version#* }" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    type -P sudo >/dev/null || fail "installing ${missing[*]} needs root. $advice"
    as_root=(sudo)
  fi
  say "looking with apt-get for: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || fail "apt-get update failed. $advice"
  for package in "${missing[@]}"; do
    version=$(LC_ALL=C apt-cache policy "$package" | sed -n '/(none)/d; s/^ *Candidate: //p' | head -n 1)
    is_recent "$package" "$version" || lacking+=("$package${version:+ ($version is too old)}")
  done
  ((${#lacking[@]} == 0)) || fail "nothing was installed, since this system lacks ${lacking[*]}. $advice"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2 || fail "apt-get failed. $advice"
}

use_debian() {
  [[ ${GIPFEL_CUDA:-0} != 1 && -z ${python:-} ]] ||
    fail "GIPFEL_CUDA and GIPFEL_PYTORCH need conda, or a bundle that scripts/gpu-bundle has made elsewhere. $conda_advice"
  if [[ -z $without_libtorch ]]; then
    debian_packages+=(libtorch-dev libopenblas0-pthread libonnx-dev libprotobuf-dev)
    if type -P mpirun >/dev/null; then debian_packages+=(libopenmpi-dev); fi
  fi
  install_debian_packages "$conda_advice" "${debian_packages[@]}"
  cmake=cmake
  cmake_args=()
  toolchain=${debian_packages[*]}
}

# What scripts/gpu-bundle has packed lacks only a compiler and PyTorch.
use_bundle() {
  local version libraries=$bundled/lib
  [[ -n $python || -n $without_libtorch ]] || fail "this bundle builds on PyTorch; set GIPFEL_PYTORCH=python3"
  version=$("${CXX:-c++}" -dumpversion 2>/dev/null) || version=0
  ((${version%%.*} >= 12)) || fail "${CXX:-c++} is missing, or older than GCC 12; name a newer compiler with CXX"
  cmake=$bundled/bin/cmake
  # The bundle's libraries need its own C++ runtime, which is newer than the compiler's.
  cmake_args=("-DCMAKE_PREFIX_PATH=$bundled" "-DCMAKE_MAKE_PROGRAM=$bundled/bin/ninja"
    "-DCMAKE_EXE_LINKER_FLAGS=-L\"$libraries\" -Wl,-rpath,\"$libraries\"" "-DGIPFEL_PYTORCH=$python")
  toolchain="${CXX:-c++} $version"$'\n'"python: $python"$'\n'
}

# Sets GIPFEL_CUDA and `python`. With neither variable given, the last build's choice stays.
choose_libtorch() {
  local stamp=$build/toolchain.txt
  if [[ -n $without_libtorch ]]; then GIPFEL_CUDA=0 GIPFEL_PYTORCH=0; fi
  if [[ -z ${GIPFEL_CUDA:-}${GIPFEL_PYTORCH:-} && -f $stamp ]]; then
    if grep -q gipfel-cuda "$stamp"; then GIPFEL_CUDA=1; fi
    GIPFEL_PYTORCH=$(sed -n 's/^python: //p' "$stamp")
  fi
  python=
  [[ ${GIPFEL_PYTORCH:-0} != 0 ]] || return 0
  [[ ${GIPFEL_CUDA:-0} != 1 ]] || fail "set GIPFEL_CUDA or GIPFEL_PYTORCH, not both"
  python=$(type -P "$GIPFEL_PYTORCH") ||
    fail "GIPFEL_PYTORCH is '$GIPFEL_PYTORCH', which is no program. Name a Python that has PyTorch, or 0"
  python=$(realpath --no-symlinks "$python") # A virtual environment's Python is a link.
}

find_dependencies() {
  choose_libtorch
  local source=${GIPFEL_PACKAGES:-}
  if [[ -z $source && -d $bundled ]]; then source=bundle; fi
  if [[ -z $source ]] && find_conda >/dev/null; then source=conda; fi
  if [[ -z $source ]] && type -P apt-get >/dev/null; then source=debian; fi
  case $source in
    conda) use_conda ;;
    debian) use_debian ;;
    bundle) use_bundle ;;
    "") fail "there is no conda and no apt-get; docs/building.md has the way with plain CMake. $conda_advice" ;;
    *) fail "GIPFEL_PACKAGES is '$source', not conda or debian" ;;
  esac
}

# clang_flags GCC: makes Clang read the same standard library as that compiler does, a flag a line.
clang_flags() {
  local sysroot
  sysroot=$("$1" -print-sysroot)
  printf '%s\n' "--gcc-install-dir=$(dirname "$("$1" -print-libgcc-file-name)")" \
    "--sysroot=${sysroot:-/}" "-idirafter$(dirname "$1")/../include"
}

# cgroup_limits ROOT: each limit on this process, as `cores N` or `bytes N`, from cgroup v2 or v1.
cgroup_limits() {
  local controllers group folder quota period file
  while IFS=: read -r _ controllers group; do
    group=${group%/}/
    while [[ -n $group ]]; do
      group=${group%/*}
      folder=$1/sys/fs/cgroup/$controllers$group
      read -r quota period < <(cat "$folder"/cpu.{max,cfs_quota_us,cfs_period_us} 2>/dev/null | xargs)
      if [[ $quota =~ ^[0-9]+$ ]]; then echo "cores $(((quota + period - 1) / period))"; fi
      for file in "$folder"/memory.{max,limit_in_bytes}; do
        if [[ -r $file ]]; then sed -n 's/^[0-9]/bytes &/p' "$file"; fi
      done
    done
  done <"$1/proc/self/cgroup"
}

# job_count [ROOT]: each compiler takes a core, and up to a gigabyte and a half.
# shellcheck disable=SC2120 # The tests give another root.
job_count() {
  [[ -z ${GIPFEL_JOBS:-} ]] || { echo "$GIPFEL_JOBS" && return; }
  {
    echo "cores $(nproc)"
    awk '/^MemTotal/ { print "bytes", $2 * 1024 }' "${1:-}/proc/meminfo"
    cgroup_limits "${1:-}"
  } | awk '{ jobs = $1 == "cores" ? $2 : int($2 / 1.5e9); if (NR == 1 || jobs < least) least = jobs }
    END { print (least < 1 ? 1 : least) }'
}

# is_built TARGET: a dry run takes a build.ninja that globs for outdated, and stops there. So that
# file is first brought up to date, and then named by a path for which it has no rule.
is_built() {
  "$cmake" --build "$build" --target build.ninja &>/dev/null &&
    [[ $("$cmake" --build "$build" --target "$1" -- -n -f "$build/build.ninja" 2>&1) == *"no work to do"* ]]
}

# build_target TARGET [PRESET]: quiet if there is nothing to do, and all on stderr, since the
# program's output may be piped.
build_target() {
  [[ $(uname -s) == Linux ]] || fail "Gipfel runs on Linux; on Windows, use WSL 2"
  mkdir -p "$build"
  exec 9>"$build/setup.lock"
  flock 9
  find_dependencies

  local extra_args stamp=$build/toolchain.txt
  read -ra extra_args <<<"${GIPFEL_CMAKE_ARGS:-}"
  # Once it is installed, every build has it, so that the scripts do not undo each other's.
  if [[ -f $root/.deps/python.done && -z ${2:-} ]]; then
    extra_args+=("-DGIPFEL_PYTHON=$(realpath "$root/.deps")/python/bin/python")
    toolchain+=$'\n'"$(cksum <"$root/.deps/python.done") " # CMake would keep an older Python's paths.
  fi
  local wanted="$root $toolchain ${extra_args[*]}"
  if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
    rm -f "$stamp"
    "$cmake" --fresh -S "$root" --preset "${2:-release}" "${cmake_args[@]}" "${extra_args[@]}" \
      >"$build/configure.log" 2>&1 || { cat "$build/configure.log" >&2 && fail "CMake failed"; }
    echo "$wanted" >"$stamp"
  fi
  if ! is_built "$1"; then
    say "building; the first time takes a few minutes"
    "$cmake" --build "$build" --target "$1" --parallel "$(job_count)" >&2 || fail "the build failed"
  fi
  exec 9>&-
}

# Into $build/python.
build_python_package() {
  ensure_environment python "$root/frontends/python/environment.yml"
  build_target python_package
}
