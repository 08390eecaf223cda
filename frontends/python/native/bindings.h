#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <future>

#include "base/files.h"
#include "search/player.h"

namespace gipfel::python {

namespace nb = nanobind;
using nb::literals::operator""_a;

void bind_games(nb::module_& module);
void bind_arrays(nb::module_& module);
void bind_networks(nb::module_& module);
void bind_environments(nb::module_& module);
void bind_runs(nb::module_& module);

// Runs `work(stop)` without the GIL, on another thread, since only this one receives Ctrl-C. Ctrl-C
// sets `stop`, and is raised once the work has ended.
template <typename Work>
auto interruptibly(const Work& work) {
  StopFlag stop = false;
  auto result = std::async(std::launch::async, [&] { return work(stop); });
  const auto has_ended = [&] {
    const nb::gil_scoped_release unlocked;
    return result.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
  };
  std::optional<nb::python_error> interruption;
  while (!has_ended()) {
    if (interruption || PyErr_CheckSignals() == 0) continue;
    interruption.emplace();
    stop = true;
  }
  if (interruption) throw std::move(*interruption);
  return result.get();
}

}  // namespace gipfel::python
