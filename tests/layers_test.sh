#!/usr/bin/env bash
# The sources keep to their layers, and the check that says so can fail.
set -euo pipefail
check=$(dirname "$0")/../scripts/check-layers
"$check"

tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

# refuses MESSAGE FILE:INCLUDE...
refuses() {
  rm -rf "${tree:?}"/*
  mkdir "$tree"/{base,stats,core,models,search,selfplay,arena,diagnosis,training,harness,experiments,frontends}
  for pair in "${@:2}"; do
    mkdir -p "$tree/$(dirname "${pair%:*}")"
    echo "#include \"${pair#*:}\"" >"$tree/${pair%:*}"
  done
  if said=$("$check" "$tree" 2>&1) || [[ $said != *"$1"* ]]; then
    echo "${*:2} gave: $said" && exit 1
  fi
}

refuses "core/a.h:1: core may not include search/b.h" core/a.h:search/b.h
refuses "each other" core/a.h:core/text/b.h core/text/c.cpp:core/d.h
refuses "each other" harness/x/deep/a.h:harness/y/b.h harness/y/c.h:harness/z/d.h harness/z/e.h:harness/x/f.h
