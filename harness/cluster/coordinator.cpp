#include "harness/cluster/coordinator.h"

#include <algorithm>
#include <cmath>

#include "base/version.h"
#include "harness/yaml/yaml.h"
#include "selfplay/dispatcher.h"

namespace gipfel {
namespace {

// A worker has this much work in hand, to last while its results travel and new games come.
constexpr double kSpareSeconds = 0.02;

}  // namespace

Coordinator::Coordinator(Link& link) : link_(link), workers_(link.ranks() - 1) {
  traffic_.games.resize(workers_.size());
  while (std::ranges::count(workers_, 0, &Worker::rank) > 0) {
    poll();
    link_.pause();
  }
  for (const Worker& worker : workers_) threads_ += static_cast<int>(worker.threads);
  poller_ = std::jthread([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::unique_lock lock(mutex_);
      poll();
      const auto pause = link_.pause_between_polls();
      lock.unlock();
      std::this_thread::sleep_for(pause);
    }
  });
}

Coordinator::~Coordinator() {
  poller_ = {};
  for (const Worker& worker : workers_) post(worker, begin_message(MessageType::kQuit));
  while (!std::ranges::all_of(workers_, &Worker::has_left)) {
    poll();
    link_.pause();
  }
}

Cluster::Traffic Coordinator::traffic() const {
  const std::lock_guard lock(shared_mutex_);
  return traffic_;
}

void Coordinator::share(const std::shared_ptr<const Evaluator>& evaluator,
                        const std::string& bytes) {
  const std::lock_guard lock(shared_mutex_);
  std::erase_if(networks_, [](const auto& network) { return network.first.expired(); });
  Network& network = networks_[evaluator];
  network.version = ++networks_shared_;
  if (network.number == 0) network.number = network.version;
  std::string header = begin_message(MessageType::kNetwork);
  put_varint(header, network.number);
  network.message = std::make_shared<const std::string>(header + bytes);
}

void Coordinator::join(Dispatcher& dispatcher, const Pacing& pacing) {
  const std::lock_guard lock(mutex_);
  dispatcher_ = &dispatcher;
  pacing_ = pacing;
  ++series_;
  series_clock_.lap();
  if (!failure_.empty()) fail(failure_);
  poll();
}

void Coordinator::leave() {
  const std::lock_guard lock(mutex_);
  dispatcher_ = nullptr;
  contenders_.clear();
  for (Worker& worker : workers_) {
    if (std::exchange(worker.part, {}).has_begun) post(worker, begin_message(MessageType::kEnd));
  }
}

void Coordinator::poll() {
  try {
    while (const auto message = link_.receive()) read(*message);
    for (Worker& worker : workers_) {
      if (dispatcher_ != nullptr && failure_.empty()) supply(worker);
    }
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

// The first failure ends this series and any later one.
void Coordinator::fail(const std::string& cause) {
  if (failure_.empty()) failure_ = cause;
  if (dispatcher_ != nullptr) dispatcher_->fail(failure_);
}

void Coordinator::read(const Message& message) {
  Worker& worker = workers_[message.from - 1];
  ByteReader reader(message.bytes);
  std::vector<PlayedGame> games;
  const MessageType type = get_message_type(reader);
  const auto read_cpu_seconds = [&] {
    const auto spent = reader.get<double>();
    cpu_seconds_ += spent - std::exchange(worker.cpu_seconds, spent);
  };
  if (type == MessageType::kHello) {
    worker.rank = message.from;
    if (const auto version = reader.sized(); version != program_version()) {
      fail(fmt::format("rank {} runs Gipfel {}, and rank 0 runs {}", message.from, version,
                       program_version()));
    }
    worker.threads = reader.varint();
    read_cpu_seconds();
  } else if (type == MessageType::kFailure) {
    fail(fmt::format("rank {}: {}", message.from, reader.rest()));
  } else if (type == MessageType::kGoodbye) {
    worker.has_left = true;
  } else if (reader.varint() == series_ && dispatcher_ != nullptr) {
    read_cpu_seconds();
    while (!reader.rest().empty()) games.push_back(get_game(reader, GameEncoding::kExact));
    worker.part.games_out -= games.size();
    worker.part.games_back += games.size();
  }
  {
    const std::lock_guard lock(shared_mutex_);
    traffic_.bytes_received += message.bytes.size();
    traffic_.games[message.from - 1] += games.size();
  }
  if (!games.empty()) dispatcher_->take_back(std::move(games));
}

void Coordinator::supply(Worker& worker) {
  Part& part = worker.part;
  // Waiting here keeps networks from piling up for a worker that has stopped listening.
  if (!part.has_begun && link_.is_sending_to(worker.rank)) return;
  if (part.has_begun) renew_networks(worker);
  const double pace = static_cast<double>(part.games_back) / series_clock_.seconds();
  const size_t wanted = worker.threads * pacing_.games_in_flight +
                        std::lround(pace * (kSpareSeconds + worker.network_seconds));
  if (part.games_out >= wanted) return;
  auto games = dispatcher_->lend_new(wanted - part.games_out);
  if (games.empty() && part.games_out == 0) games = dispatcher_->lend_again(worker.threads);
  if (games.empty()) return;

  if (!std::exchange(part.has_begun, true)) begin_series(worker);
  std::string bytes = begin_message(MessageType::kPlans);
  for (const NumberedPlan& game : games)
    put_plan(bytes, game, [&](const Contender* side) { return introduce(worker, side); });
  part.games_out += games.size();
  post(worker, std::move(bytes));
}

// Plans queue behind a network, so networks get at most half of a slow link's time, and those that
// come meanwhile are skipped.
void Coordinator::renew_networks(Worker& worker) {
  if (link_.is_sending_to(worker.rank)) return;
  if (std::exchange(worker.is_getting_network, false))
    worker.network_seconds = worker.since_network.lap();
  if (worker.since_network.seconds() < worker.network_seconds) return;
  for (const auto& [number, sent] : worker.networks) {
    if (const auto evaluator = sent.evaluator.lock()) send_network(worker, evaluator);
  }
}

// Sends the network unless the worker has its latest weights. Returns the network's number, or 0 if
// it has not been shared.
uint64_t Coordinator::send_network(Worker& worker,
                                   const std::shared_ptr<const Evaluator>& evaluator) {
  Network network;
  if (const std::lock_guard lock(shared_mutex_); networks_.contains(evaluator))
    network = networks_.at(evaluator);
  if (network.number != 0 && worker.networks[network.number].version != network.version) {
    worker.networks[network.number] = {evaluator, network.version};
    worker.is_getting_network = true;
    worker.since_network.lap();
    send(worker, network.message);
  }
  return network.number;
}

void Coordinator::begin_series(Worker& worker) {
  std::erase_if(worker.networks, [&](const auto& network) {
    if (!network.second.evaluator.expired()) return false;
    std::string bytes = begin_message(MessageType::kForget);
    put_varint(bytes, network.first);
    post(worker, std::move(bytes));
    return true;
  });
  std::string bytes = begin_message(MessageType::kSeries);
  put_varint(bytes, series_);
  put_varint(bytes, pacing_.games_in_flight);
  put<uint8_t>(bytes, pacing_.timed ? 1 : 0);
  post(worker, std::move(bytes));
}

// Sends the contender to the worker if need be, and returns the contender's number.
uint64_t Coordinator::introduce(Worker& worker, const Contender* contender) {
  const uint64_t number = contenders_.try_emplace(contender, contenders_.size()).first->second;
  if (!worker.part.contenders.insert(number).second) return number;
  const uint64_t network = send_network(worker, contender->evaluator);
  if (!contender->settings || (contender->evaluator && network == 0))
    throw Error("this player cannot be sent to another rank");
  std::string bytes = begin_message(MessageType::kContender);
  put_varint(bytes, number);
  put_varint(bytes, network);
  post(worker, bytes + yaml_text(contender->settings(), YamlStyle::kOneLine));
  return number;
}

void Coordinator::send(const Worker& worker, std::shared_ptr<const std::string> bytes) {
  const std::lock_guard lock(shared_mutex_);
  traffic_.bytes_sent += bytes->size();
  link_.send(worker.rank, std::move(bytes));
}

void Coordinator::post(const Worker& worker, std::string bytes) {
  send(worker, std::make_shared<const std::string>(std::move(bytes)));
}

}  // namespace gipfel
