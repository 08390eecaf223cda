#include <nanobind/stl/map.h>
#include <nanobind/stl/tuple.h>

#include <list>

#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/python/native/functions.h"
#include "frontends/python/native/ndarrays.h"
#include "frontends/python/native/outputs.h"
#include "models/any_model.h"
#include "models/network/policy.h"
#include "search/analysis/analysis_json.h"
#include "search/registry/search_settings.h"

namespace gipfel::python {
namespace {

using LearnedRules = std::optional<std::vector<std::string>>;

struct Network {
  std::shared_ptr<const Evaluator> evaluator;
  std::string name = {};
  LearnedRules rules = {};
  std::function<std::string()> bytes = {};  // for read_network; a function has none
};

void load(Network* network, const Path& source, const std::string& inference_name) {
  Inference inference = Inference::kAuto;
  Schema schema;
  declare_inference(schema, inference);
  with_place("inference", [&] { schema.at("inference").read(Value::scalar(inference_name)); });
  const nb::gil_scoped_release unlocked;
  const auto loaded = std::make_shared<const AnyModel>(source.string());
  new (network) Network{loaded->evaluator(inference, Device::kAuto), source.string(),
                        loaded->rules(), [=] { return loaded->bytes(inference, Device::kAuto); }};
}

// A pickle holds the weights, since their file may have been written again.
using Pickled = std::tuple<std::string, LearnedRules, nb::bytes>;

Pickled pickled(const Network& network) {
  const std::string bytes = network.bytes();
  return {network.name, network.rules, nb::bytes(bytes.data(), bytes.size())};
}

void unpickle(Network* network, const Pickled& state) {
  const auto& [name, rules, given] = state;
  const std::string bytes(given.c_str(), given.size());
  ByteReader reader(bytes);
  new (network) Network{read_network(reader), name, rules, [bytes] { return std::string(bytes); }};
}

std::optional<bool> knows(const Network& network, const std::string& rules) {
  const Rules parsed = parse_rules(rules);
  if (!network.rules) return std::nullopt;
  return has_learned(network.name, *network.rules, parsed);
}

using Opinion = std::pair<float, std::vector<std::pair<std::string, float>>>;

std::vector<Opinion> evaluate(const Network& network, const std::vector<AnyGame>& games) {
  std::vector<Opinion> opinions;
  while (opinions.size() < games.size()) {
    std::tuple<std::list<LeafOf<Gipf>>, std::list<LeafOf<Potentials>>> leaves;
    std::vector<Leaf*> batch;
    for (size_t i = opinions.size();
         i < games.size() && std::ssize(batch) < network.evaluator->preferred_batch(); ++i) {
      if (games[i].winner())
        throw Error(games.size() == 1 ? "the game is over" : fmt::format("game {} is over", i));
      games[i].visit([&]<GameType G>(const GameOf<G>& game) {
        LeafOf<G>& leaf = std::get<std::list<LeafOf<G>>>(leaves).emplace_back();
        leaf.turns.generate(game.rules(), game.position());
        batch.push_back(&leaf);
      });
    }
    network.evaluator->evaluate(batch);
    for (const Leaf* leaf : batch) {
      Opinion& opinion = opinions.emplace_back(Opinion{leaf->value, {}});
      leaf->visit([&](const auto& turns) {
        for (size_t i = 0; const float share : policy_of(*leaf))
          opinion.second.emplace_back(turn_text(turns.position(), turns[i++]), share);
      });
    }
  }
  return opinions;
}

template <int Columns>
using Rows = nb::ndarray<const int32_t, nb::shape<-1, Columns>, nb::c_contig, nb::device::cpu>;

NamedArrays outputs(const Network& network, const Rows<kSpotCount>& board,
                    const Rows<kPlainCounters>& counters) {
  if (board.shape(0) != counters.shape(0))
    throw Error("`board` has {} rows, and `counters` {}", board.shape(0), counters.shape(0));
  return by_name([&] {
    const nb::gil_scoped_release unlocked;
    return network_outputs(*network.evaluator, {board.data(), board.size()},
                           {counters.data(), counters.size()});
  }());
}

using GivenSettings = std::map<std::string, std::string>;

SearchSettings changed(SearchSettings settings, const GivenSettings& given) {
  for (const auto& [name, value] : given) settings.set(name, value);
  return settings;
}

// These are a turn, its value, its visits and its variation.
using SearchedTurn = std::tuple<std::string, float, uint32_t, std::vector<std::string>>;

std::vector<SearchedTurn> search(const Network& network, const AnyGame& given_game,
                                 const GivenSettings& given) {
  if (given_game.winner()) throw Error("the game is over");
  return interruptibly(
      [&network, game = given_game, settings = changed({}, given)](const StopFlag& stop) {
        const auto searcher = settings.searchers.make(settings.player);
        searcher->start(game, settings.request(*network.evaluator));
        searcher->run({[&] { return stop.load(); }});
        std::vector<SearchedTurn> ranked;
        for (const RankedTurn& root : searcher->ranked_turns()) {
          ranked.emplace_back(turn_text(game.position(), root.turn), root.shown_value, root.visits,
                              turn_texts(game.position(), searcher->variation(root.turn)));
        }
        return ranked;
      });
}

std::string analyse(const Network& network, const AnyGame& given_game, size_t turns_listed,
                    const GivenSettings& given) {
  const SearchSettings settings = changed(SearchSettings::for_analysis(), given);
  return interruptibly([&, game = given_game](const StopFlag& stop) {
    const auto analyses = analyse_game(game, *settings.searchers.make(settings.player),
                                       settings.request(*network.evaluator), turns_listed,
                                       [&] { return stop.load(); });
    return json_text(analysis_json(game, analyses));
  });
}

}  // namespace

void bind_networks(nb::module_& module) {
  nb::class_<Network>(module, "Network")
      .def("__init__", load, "source"_a, "inference"_a)
      .def_static(
          "borrowing",
          [](nb::handle function, int batch) {
            return Network{function_evaluator(function, batch)};
          },
          "function"_a, "batch"_a)
      .def_ro("rules", &Network::rules)
      .def("has_learned", knows, "rules"_a)
      .def("evaluate", evaluate, "games"_a, nb::call_guard<nb::gil_scoped_release>())
      .def("outputs", outputs, "board"_a, "counters"_a)
      .def("search", search, "game"_a, "settings"_a)
      .def("analysis_json", analyse, "game"_a, "turns_listed"_a, "settings"_a)
      .def("__getstate__", pickled)
      .def("__setstate__", unpickle);
}

}  // namespace gipfel::python
