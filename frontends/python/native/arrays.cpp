#include <mutex>

#include "core/potentials/any_game.h"
#include "core/symmetry.h"
#include "core/text/position_text.h"
#include "frontends/python/native/ndarrays.h"
#include "training/settings.h"

namespace gipfel::python {
namespace {

NamedArrays position_arrays(const std::vector<const AnyGame*>& games) {
  InputArrays inputs;
  EncodingArrays encodings;
  TurnList list;
  for (const AnyGame* game : games) {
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
  SharedReader(std::vector<Path> shards, double td_lambda, double held_out_share)
      : reader(std::move(shards), td_lambda, held_out_share) {}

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
  module.attr("HELD_OUT_SHARE") = kUsualHeldOutShare;
  module.def("find_shards", find_shards, "source"_a);
  module.def("position_arrays", position_arrays, "games"_a);
  module.def("symmetry_tables", symmetry_tables);
  module.def("spot_names", spot_names);
  nb::class_<SharedReader>(module, "SampleReader")
      .def(nb::init<std::vector<Path>, double, double>(), "shards"_a, "td_lambda"_a,
           "held_out_share"_a)
      .def(
          "next", [](SharedReader& reader, size_t count) { return by_name(reader.next(count)); },
          "count"_a);
}

}  // namespace gipfel::python
