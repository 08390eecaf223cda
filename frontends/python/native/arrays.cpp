#include <mutex>

#include "core/potentials/any_game.h"
#include "core/symmetry.h"
#include "core/text/position_text.h"
#include "frontends/python/native/ndarrays.h"
#include "training/settings.h"

namespace gipfel::python {
namespace {

using NamedArrays = nb::typed<nb::dict, nb::str, nb::any>;

template <typename Arrays>
NamedArrays by_name(Arrays arrays) {
  nb::dict named;
  arrays.for_each([&](const char* name, auto& values, int columns) {
    named[name] = to_numpy(std::move(values), columns);
  });
  return {named};
}

NamedArrays position_arrays(const std::vector<const AnyGame*>& games) {
  InputArrays inputs;
  EncodingArrays encodings;
  TurnList list;
  for (const AnyGame* game : games) {
    if (game == nullptr) throw nb::type_error("a position is a Game or position text, not None");
    if (game->has_potentials()) throw Error("the arrays cannot hold a game with potentials");
    list.generate(game->rules(), game->as<Gipf>().position());
    inputs.add(list.settled());
    encodings.add(list.encodings());
  }
  NamedArrays named = by_name(std::move(encodings));
  named[kBoardInput] = to_numpy(std::move(inputs.board), kSpotCount);
  named[kCountersInput] = to_numpy(std::move(inputs.counters), kPlainCounters);
  return named;
}

// Several Python threads may share one reader.
struct SharedReader {
  SharedReader(const Path& source, double td_lambda) : reader(find_shards(source), td_lambda) {}

  SampleArrays next(size_t count) {
    const nb::gil_scoped_release unlocked;
    const std::lock_guard lock(mutex);
    return reader.next(count);
  }

  std::mutex mutex;
  SampleReader reader;
};

// Returns where each symmetry takes each spot, and each action.
std::pair<Array<int64_t>, Array<int64_t>> symmetry_tables() {
  std::vector<int64_t> spots;
  std::vector<int64_t> actions;
  for (int number = 0; number < kSymmetryCount; ++number) {
    const auto symmetry = static_cast<Symmetry>(number);
    for_each_spot(kAllSpots, [&](Spot spot) {
      spots.push_back(ordinal(lowest_spot(transformed(bit(spot), symmetry))));
    });
    for (int action = 0; action < kActionCount; ++action)
      actions.push_back(static_cast<int64_t>(transformed(static_cast<Action>(action), symmetry)));
  }
  return {to_numpy(spots, kSpotCount), to_numpy(actions, kActionCount)};
}

}  // namespace

void bind_arrays(nb::module_& module) {
  module.attr("TD_LAMBDA") = TrainingSettings().td_lambda;
  module.def("position_arrays", position_arrays, "games"_a);
  module.def("symmetry_tables", symmetry_tables);
  module.def("spot_names", spot_names);
  nb::class_<SharedReader>(module, "SampleReader")
      .def(nb::init<const Path&, double>(), "source"_a, "td_lambda"_a)
      .def(
          "next", [](SharedReader& reader, size_t count) { return by_name(reader.next(count)); },
          "count"_a);
}

}  // namespace gipfel::python
