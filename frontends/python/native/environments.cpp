#include "selfplay/environments.h"

#include <mutex>

#include "arena/contenders.h"
#include "arena/outside_engines.h"
#include "core/text/rules_text.h"
#include "frontends/python/native/ndarrays.h"
#include "harness/yaml/yaml.h"

namespace gipfel::python {
namespace {

// These are the settings that Python gives, as YAML.
struct GivenEnvironment {
  enum class Side : uint8_t { kWhite, kBlack, kRandom };

  EnvironmentSettings settings;
  std::vector<PlayerSettings> opponent;
  Side colour = Side::kRandom;
  size_t count = 1;

  void declare(Schema& schema) {
    declare_rules(schema, "rules", settings.rules, "");
    declare_optional_player(schema, "opponent", opponent, "");
    schema.choice("colour", colour, {"white", "black", "random"}, "");
    schema.number("max_turns", settings.max_turns, {2, 10'000}, "");
    schema.number("threads", settings.threads, {0, 1024}, "");
    schema.number("num_envs", count, {1, 1e6}, "");
  }
};

// Python's threads may share these, though only one steps them at a time.
class SharedEnvironments {
 public:
  explicit SharedEnvironments(const std::string& yaml) {
    GivenEnvironment given;
    Schema(given).read(parse_yaml(yaml, "the environment"));
    EnvironmentSettings& settings = given.settings;
    if (given.colour != GivenEnvironment::Side::kRandom)
      settings.colour = kColours[static_cast<size_t>(given.colour)];
    for (const PlayerSettings& player : given.opponent) {
      const Warn warn = [this](const std::string& warning) { warnings_.push_back(warning); };
      if (player.type == PlayerType::kUgi) check_outside_engine(player, settings.rules, warn);
      if (!has_learned(player, settings.rules)) {
        warn(fmt::format("the model {} has not learned the rules {}", player.model,
                         in_quotes(rules_text(settings.rules))));
      }
      settings.opponent = make_contender(player, never_, nullptr);
    }
    may_take_long_ = settings.opponent && given.count > 1;
    games_.emplace(std::move(settings), given.count);
  }

  const std::vector<std::string>& warnings() const { return warnings_; }

  void seed(size_t index, uint64_t seed) {
    locked([&] { games_->seed(index, seed); });
  }
  AnyGame game(size_t index) {
    return locked([&] { return games_->game(index); });
  }
  NamedArrays reset() {
    return advance([&](const StopFlag& stop) { return games_->reset(stop); });
  }
  NamedArrays step(const nb::ndarray<const int64_t, nb::ndim<1>, nb::c_contig>& actions) {
    const std::vector steps(actions.data(), actions.data() + actions.size());
    return advance([&](const StopFlag& stop) { return games_->step(steps, stop); });
  }

 private:
  template <typename Work>
  std::invoke_result_t<Work> locked(const Work& work) {
    const nb::gil_scoped_release unlocked;
    const std::lock_guard lock(mutex_);
    return work();
  }

  // Listening for Ctrl-C needs a thread, which would cost more than a quick step.
  NamedArrays advance(const std::function<StepArrays(const StopFlag&)>& work) {
    if (!may_take_long_) return by_name(locked([&] { return work(never_); }));
    return by_name(interruptibly([&](const StopFlag& stop) {
      const std::lock_guard lock(mutex_);
      return work(stop);
    }));
  }

  const StopFlag never_ = false;
  std::vector<std::string> warnings_;
  bool may_take_long_ = false;
  std::mutex mutex_;
  std::optional<Environments> games_;
};

}  // namespace

void bind_environments(nb::module_& module) {
  module.attr("STEP_COUNT") = kStepCount;
  module.attr("MAX_MATERIAL") = kMaxMaterial;
  nb::class_<SharedEnvironments>(module, "Environments")
      .def(nb::init<const std::string&>(), "yaml"_a, nb::call_guard<nb::gil_scoped_release>())
      .def_prop_ro("warnings", &SharedEnvironments::warnings)
      .def("seed", &SharedEnvironments::seed, "index"_a, "seed"_a)
      .def("game", &SharedEnvironments::game, "index"_a)
      .def("reset", &SharedEnvironments::reset)
      .def("step", &SharedEnvironments::step, "actions"_a);
}

}  // namespace gipfel::python
