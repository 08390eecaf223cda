#include "arena/ugi/outside_engine.h"

#include <mutex>

#include "arena/ugi/ugi_client.h"
#include "base/text.h"
#include "core/text/position_text.h"

namespace gipfel {
namespace {

constexpr double kSecondsToQuit = 1;

using Client = std::unique_ptr<UgiClient>;

void check_settings(const OutsideEngineSettings& settings) {
  if (settings.command.empty()) throw Error("an outside engine needs a command");
  if (settings.limits.simulations <= 0 && settings.limits.depth <= 0 &&
      settings.limits.seconds <= 0) {
    throw Error("an outside engine needs a limit in nodes, depth or time");
  }
  for (const auto& [name, value] : settings.options) {
    // A line break would start a command of its own.
    if (printable(name) != name || printable(value) != value) {
      throw Error("the engine's option {} holds a control character", in_quotes(name));
    }
  }
}

}  // namespace

// Keeps the engine's idle processes between games.
class EnginePool {
 public:
  EnginePool(OutsideEngineSettings settings, const StopFlag* stop)
      : settings_(std::move(settings)), stop_(stop) {}

  ~EnginePool() {
    for (const Client& client : idle_) client->ask_to_quit();
    const Stopwatch clock;
    for (const Client& client : idle_) client->await_exit(clock, kSecondsToQuit);
  }

  // Fills in `client` before shaking hands, so that a failure can quote its output.
  void lend(Client& client) {
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
      client = std::move(idle_.back());
      idle_.pop_back();
      return;
    }
    client = std::make_unique<UgiClient>(settings_, stop_);
    client->shake_hands();
  }

  void take_back(Client client) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(client));
  }

  // Kills the process, if it has started.
  std::string describe_failure(Client client, const std::string& cause) const {
    return fmt::format("engine {}: {}{}", in_quotes(join(settings_.command, " ")), cause,
                       client ? client->output_tail() : "");
  }

 private:
  OutsideEngineSettings settings_;
  const StopFlag* stop_;
  std::mutex mutex_;
  std::vector<Client> idle_;
};

namespace {

template <GameType G>
class OutsidePlayer : public Player<G> {
 public:
  // The process starts here, so that its start is no part of the first turn's time.
  explicit OutsidePlayer(std::shared_ptr<EnginePool> pool) : pool_(std::move(pool)) {
    try {
      pool_->lend(client_);
    } catch (const Error& error) {
      failure_ = pool_->describe_failure(std::move(client_), error.what());
    }
  }

  ~OutsidePlayer() override {
    if (client_) pool_->take_back(std::move(client_));
  }

  void begin_turn(const GameOf<G>& game, Random& /*random*/) override {
    const auto fault = [&] {
      return PlayerFault("{}\n  position: {}", failure_, position_text(game.position()));
    };
    if (!client_) throw fault();
    try {
      if (!std::exchange(has_begun_, true)) client_->begin_game(game.rules());
      const EngineAnswer answer = client_->best_turn(game);
      decision_.turn = turn_in<G>(answer.turn);
      lead_ = answer.lead;
    } catch (const std::exception& error) {
      failure_ = pool_->describe_failure(std::move(client_), error.what());
      throw fault();
    }
  }

  Choice<G> decide() override { return decision_; }
  // Listing its choice alone tells the runner that an engine adds no variety to the game.
  std::vector<TriedTurn<G>> tried_turns() const override { return {{decision_.turn}}; }
  Judge judge() const override { return lead_ ? Judge::kBySearch : Judge::kCannot; }
  float judgement(const Decision& /*decision*/) const override { return lead_.value_or(0); }

 private:
  std::shared_ptr<EnginePool> pool_;
  Client client_;  // null after a failure
  std::string failure_;
  bool has_begun_ = false;
  Choice<G> decision_;
  std::optional<float> lead_ = 0;  // The engine is taken to give scores until an answer lacks one.
};

}  // namespace

OutsideEngine::OutsideEngine(OutsideEngineSettings settings, const StopFlag* stop) {
  check_settings(settings);
  pool_ = std::make_shared<EnginePool>(std::move(settings), stop);
}

template <GameType G>
std::unique_ptr<Player<G>> OutsideEngine::make_player() {
  return std::make_unique<OutsidePlayer<G>>(pool_);
}

template std::unique_ptr<Player<Gipf>> OutsideEngine::make_player<Gipf>();
template std::unique_ptr<Player<Potentials>> OutsideEngine::make_player<Potentials>();

EngineInfo OutsideEngine::probe() {
  Client client;
  try {
    pool_->lend(client);
  } catch (const Error& error) {
    throw Error(pool_->describe_failure(std::move(client), error.what()));
  }
  EngineInfo info = client->info();
  pool_->take_back(std::move(client));
  return info;
}

}  // namespace gipfel
