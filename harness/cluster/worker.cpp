#include "harness/cluster/worker.h"

#include "arena/contenders.h"
#include "base/version.h"
#include "harness/cluster/remote_series.h"
#include "harness/yaml/yaml.h"
#include "models/any_model.h"
#include "selfplay/generator.h"
#include "selfplay/latest_evaluator.h"

namespace gipfel {
namespace {

Contender read_contender(const Value& settings, std::shared_ptr<const Evaluator> network,
                         const StopFlag& stop) {
  if (const Value* const given = settings.find("selfplay")) {
    SelfplaySettings selfplay;
    Schema(selfplay).read(*given);
    return selfplay_contender(selfplay, std::move(network));
  }
  PlayerSettings player;
  player.has_model_file = false;
  Schema(player).read(settings.items.at(0));
  return network ? make_search_contender(player, std::move(network), &stop)
                 : make_contender(player, stop, nullptr);
}

// One thread listens to the coordinator, and another has the arena play each series.
class Worker {
 public:
  explicit Worker(Link& link) : link_(link) {}

  void listen() {
    while (!has_quit_) {
      while (const auto message = link_.receive()) reporting_failure([&] { read(message->bytes); });
      if (series_) send(series_->take_results());
      send(take_failure());
      link_.pause();
    }
    send(begin_message(MessageType::kGoodbye));
  }

  void play() {
    while (const auto series = wait_for_series())
      reporting_failure([&] { play_games(*series, series->pacing()); });
  }

 private:
  void read(const std::string& bytes) {
    ByteReader reader(bytes);
    const MessageType type = get_message_type(reader);
    if (type == MessageType::kNetwork) {
      const uint64_t number = reader.varint();
      add_network(number, read_network(reader));
    } else if (type == MessageType::kForget) {
      networks_.erase(reader.varint());
    } else if (type == MessageType::kSeries) {
      series_ = std::make_shared<RemoteSeries>(reader);
      tell_player(series_);
    } else if (type == MessageType::kContender) {
      const uint64_t number = reader.varint();
      const uint64_t network = reader.varint();
      series_->add_contender(
          number, read_contender(parse_yaml(reader.rest(), "a player"),
                                 network != 0 ? networks_.at(network) : nullptr, series_->stop()));
    } else if (type == MessageType::kPlans) {
      series_->add_plans(reader);
    } else {
      if (series_) series_->end();
      series_.reset();
      if (type == MessageType::kQuit) tell_player(nullptr);
    }
  }

  void add_network(uint64_t number, std::shared_ptr<const Evaluator> evaluator) {
    if (auto& network = networks_[number]) {
      network->replace(std::move(evaluator));
    } else {
      network = std::make_shared<LatestEvaluator>(std::move(evaluator));
    }
  }

  void send(std::string bytes) {
    if (!bytes.empty()) link_.post(0, std::move(bytes));
  }

  void tell_player(std::shared_ptr<RemoteSeries> series) {
    const std::lock_guard lock(mutex_);
    has_quit_ = series == nullptr;
    next_ = std::move(series);
    changed_.notify_one();
  }

  std::shared_ptr<RemoteSeries> wait_for_series() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return has_quit_ || next_; });
    return std::move(next_);
  }

  void reporting_failure(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex_);
      if (failure_.empty()) failure_ = begin_message(MessageType::kFailure) + error.what();
    }
  }

  std::string take_failure() {
    const std::lock_guard lock(mutex_);
    return std::exchange(failure_, {});
  }

  // Only the listening thread uses these.
  Link& link_;
  std::map<uint64_t, std::shared_ptr<LatestEvaluator>> networks_;
  std::shared_ptr<RemoteSeries> series_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<RemoteSeries> next_;
  bool has_quit_ = false;
  std::string failure_;
};

}  // namespace

void run_worker(Link& link) {
  std::string hello = begin_message(MessageType::kHello);
  put_sized(hello, program_version());
  put_varint(hello, thread_count());
  put(hello, cpu_seconds());
  link.post(0, std::move(hello));
  Worker worker(link);
  const std::jthread listener([&] { worker.listen(); });
  worker.play();
}

}  // namespace gipfel
