#include "core/text/turn_text.h"
#include "frontends/python/native/functions.h"
#include "models/any_model.h"
#include "models/network/policy.h"
#include "search/registry/search_settings.h"

namespace gipfel::python {
namespace {

struct Network {
  std::shared_ptr<const Evaluator> evaluator;
  std::optional<std::vector<std::string>> rules;
};

struct SearchedTurn {
  std::string turn;
  float value = 0;
  uint32_t visits = 0;
  std::vector<std::string> variation;
};

void load(Network* network, const Path& source, const std::string& inference_name) {
  Inference inference = Inference::kAuto;
  Schema schema;
  declare_inference(schema, inference);
  with_place("inference", [&] { schema.at("inference").read(Value::scalar(inference_name)); });
  const nb::gil_scoped_release unlocked;
  const AnyModel loaded(source.string());
  new (network) Network{loaded.evaluator(inference, Device::kAuto), loaded.rules()};
}

void wrap(Network* network, const nb::callable& function) {
  new (network)
      Network{make_array_evaluator(model_label(function), array_function(function), 1), {}};
}

using Opinion = std::pair<float, nb::typed<nb::dict, nb::str, float>>;

Opinion evaluate(const Network& network, const AnyGame& given_game) {
  if (given_game.winner()) throw Error("the game is over");
  return given_game.visit([&]<GameType G>(const GameOf<G>& game) -> Opinion {
    LeafOf<G> leaf;
    leaf.turns.generate(game.rules(), game.position());
    {
      const nb::gil_scoped_release unlocked;
      network.evaluator->evaluate_one(leaf);
    }
    nb::dict policy;
    for (size_t i = 0; const float share : policy_of(leaf))
      policy[turn_text(leaf.turns.position(), leaf.turns[i++]).c_str()] = share;
    return {leaf.value, {policy}};
  });
}

SearchSettings search_settings(const nb::kwargs& given) {
  SearchSettings settings;
  if (given.contains("time")) settings.limits.simulations = 0;
  for (const auto& [key, value] : given) {
    const std::string name = nb::str(key).c_str();
    const bool is_seconds = name == "time" && !nb::isinstance<nb::str>(value);
    settings.set(name, std::string(nb::str(value).c_str()) + (is_seconds ? "s" : ""));
  }
  return settings;
}

std::vector<SearchedTurn> search(const Network& network, const AnyGame& given_game,
                                 const nb::kwargs& given) {
  if (given_game.winner()) throw Error("the game is over");
  return interruptibly(
      [&network, game = given_game, settings = search_settings(given)](const StopFlag& stop) {
        const auto searcher = settings.searchers.make(settings.player);
        searcher->start(game, settings.request(*network.evaluator));
        searcher->run({[&] { return stop.load(); }});
        std::vector<SearchedTurn> ranked;
        for (const RankedTurn& root : searcher->ranked_turns()) {
          ranked.push_back({turn_text(game.position(), root.turn), root.shown_value, root.visits,
                            turn_texts(game.position(), searcher->variation(root.turn))});
        }
        return ranked;
      });
}

}  // namespace

void bind_networks(nb::module_& module) {
  nb::class_<SearchedTurn>(module, "SearchedTurn", "What a search has found of one turn.")
      .def_ro("turn", &SearchedTurn::turn, "The turn, in official notation.")
      .def_ro("value", &SearchedTurn::value, "The value for the mover, from -1 to 1.")
      .def_ro("visits", &SearchedTurn::visits, "The simulations that the turn got.")
      .def_ro("variation", &SearchedTurn::variation, "This turn, and those expected after it.")
      .def("__repr__", [](const SearchedTurn& found) {
        return fmt::format("<{}: value {:+.3f}, {} visits>", found.turn, found.value, found.visits);
      });
  nb::class_<Network>(module, "Model",
                      "A network to evaluate and search with. Threads may share it.")
      .def("__init__", load, "source"_a = kDefaultModel, "inference"_a = "auto",
           "From a model file, a run folder or an ONNX file; by default the one that ships.")
      .def("__init__", wrap, "source"_a, "From a NetworkFunction.")
      .def_ro("rules", &Network::rules, "The rules that it has learned; None if it does not say.")
      .def("evaluate", evaluate, "game"_a,
           "Returns the network's value for the mover, from -1 to 1, and each legal turn's "
           "probability.")
      .def("search", search, "game"_a, "settings"_a,
           "Returns the turns that the search has rated, with its choice first.\n\n"
           "The settings: `player` ('mcts' or 'classic'), `simulations` (1600), `depth`, "
           "`time` (seconds, or such as '250ms'), `level`, `elo`, "
           "`seed`, `threads`, and each setting of PUCT.");
}

}  // namespace gipfel::python
