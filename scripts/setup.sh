# shellcheck shell=bash
# Sourced by the other scripts: finds or installs the dependencies, and builds.
#   GIPFEL_PACKAGES=conda|debian  chooses the source of packages; by default conda if it is there
#   GIPFEL_CUDA=1                 takes conda-forge's CUDA build of LibTorch, until GIPFEL_CUDA=0
#   GIPFEL_JOBS=N                 compiles N files at once; by default one for each core
#   GIPFEL_CMAKE_ARGS=...         adds arguments to CMake

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

debian_packages=(g++ cmake ninja-build libtorch-dev libopenblas0-pthread libtbb-dev libeigen3-dev
  libyaml-cpp-dev libgtest-dev libcli11-dev nlohmann-json3-dev libhwy-dev libzstd-dev libfmt-dev
  libonnx-dev libprotobuf-dev)

say() { echo "gipfel: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

find_conda() {
  type -P micromamba || type -P mamba || type -P conda
}

# ensure_environment PREFIX SPECIFICATION: makes the environment, unless it is already that one.
ensure_environment() {
  local prefix=$1 wanted=$2 conda create=(env create)
  [[ -f $prefix.done && $(<"$prefix.done") == "$prefix $wanted" ]] && return
  conda=$(find_conda) || fail "there is no micromamba, mamba or conda on the PATH"
  [[ $conda == *micromamba ]] && create=(create --yes)
  say "installing packages from conda-forge into $prefix, once"
  rm -rf "$prefix" "$prefix.done"
  mkdir -p "$(dirname "$prefix")"
  echo "$wanted" >"$prefix.yml"
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$conda" "${create[@]}" --quiet --prefix "$prefix" --file "$prefix.yml" >&2 </dev/null ||
    fail "$conda could not install $prefix.yml"
  echo "$prefix $wanted" >"$prefix.done"
}

use_conda() {
  local prefix=$root/.deps/cpu wanted
  wanted=$(<"$root/environment.yml")
  if [[ ${GIPFEL_CUDA:-0} == 1 ]]; then
    prefix=$root/.deps/cuda
    wanted=$(<"$root/environment-cuda.yml")
    export CONDA_OVERRIDE_CUDA=${CONDA_OVERRIDE_CUDA:-12.9} # so that it builds where there is no driver
  fi
  ensure_environment "$prefix" "$wanted"
  cmake=$prefix/bin/cmake
  cmake_args=("-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_MAKE_PROGRAM=$prefix/bin/ninja"
    "-DCMAKE_C_COMPILER=$prefix/bin/cc" "-DCMAKE_CXX_COMPILER=$prefix/bin/c++")
  if [[ ${GIPFEL_CUDA:-0} == 1 ]]; then
    local toolkit
    toolkit=$(echo "$prefix"/targets/*-linux)
    cmake_args+=("-DCMAKE_CUDA_COMPILER=$prefix/bin/nvcc" "-DCMAKE_CUDA_HOST_COMPILER=$prefix/bin/c++"
      "-DCUDA_TOOLKIT_ROOT_DIR=$toolkit" "-DCUDAToolkit_ROOT=$toolkit")
  fi
  toolchain=$wanted
}

install_debian_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    say "installing with apt-get: ${missing[*]}"
    if ((EUID != 0)); then
      type -P sudo >/dev/null || fail "that needs root; have them installed, or put micromamba on the PATH"
      as_root=(sudo)
    fi
    { "${as_root[@]}" apt-get update -qq &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}"; } >&2 ||
      fail "apt-get failed; with micromamba, mamba or conda on the PATH, conda-forge is used instead"
  fi
}

use_debian() {
  [[ ${GIPFEL_CUDA:-0} != 1 ]] || fail "GIPFEL_CUDA=1 needs micromamba, mamba or conda on the PATH"
  if type -P mpirun >/dev/null; then debian_packages+=(libopenmpi-dev); fi
  install_debian_packages "${debian_packages[@]}"
  cmake=cmake
  cmake_args=()
  toolchain=${debian_packages[*]}
}

find_dependencies() {
  if grep -qs gipfel-cuda "$build/toolchain.txt"; then GIPFEL_CUDA=${GIPFEL_CUDA:-1}; fi
  local source=${GIPFEL_PACKAGES:-}
  if [[ -z $source ]] && find_conda >/dev/null; then source=conda; fi
  if [[ -z $source ]] && type -P apt-get >/dev/null; then source=debian; fi
  case $source in
    conda) use_conda ;;
    debian) use_debian ;;
    "") fail "install micromamba, mamba or conda and run this again; or install what" \
      "environment.yml lists, and build with CMake as docs/building.md says" ;;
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

# Each compiler can take a gigabyte and a half.
job_count() {
  local cores by_memory
  cores=$(nproc)
  by_memory=$(awk '/^MemTotal/ { print int($2 / 1500000) + 1 }' /proc/meminfo)
  echo "${GIPFEL_JOBS:-$((cores < by_memory ? cores : by_memory))}"
}

# build_target TARGET: quiet if there is nothing to do, and all on stderr, since the program's
# output may be piped.
build_target() {
  [[ $(uname -s) == Linux ]] || fail "Gipfel runs on Linux; on Windows, use WSL 2"
  mkdir -p "$build"
  exec 9>"$build/setup.lock"
  flock 9
  find_dependencies

  local extra_args stamp=$build/toolchain.txt
  read -ra extra_args <<<"${GIPFEL_CMAKE_ARGS:-}"
  local wanted="$root $toolchain ${extra_args[*]}"
  if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
    rm -f "$stamp"
    "$cmake" --fresh -S "$root" --preset release "${cmake_args[@]}" "${extra_args[@]}" \
      >"$build/configure.log" 2>&1 || { cat "$build/configure.log" >&2 && fail "CMake failed"; }
    echo "$wanted" >"$stamp"
  fi
  if [[ $("$cmake" --build "$build" --target "$1" -- -n 2>&1) != *"no work to do"* ]]; then
    say "building; the first time takes a few minutes"
    "$cmake" --build "$build" --target "$1" --parallel "$(job_count)" >&2 || fail "the build failed"
  fi
  exec 9>&-
}
