#include "experiments/cluster/lead.h"

#include <algorithm>
#include <cmath>

#include "base/version.h"
#include "experiments/cluster/shared_network.h"
#include "experiments/yaml.h"
#include "selfplay/dispatcher.h"

namespace gipfel {
namespace {

// A follower has this much work in hand, to last while its results travel and new games come.
constexpr double kSpareSeconds = 0.02;

}  // namespace

Lead::Lead(Link& link) : link_(link), followers_(link.ranks() - 1) {
  traffic_.games.resize(followers_.size());
  while (std::ranges::count(followers_, 0, &Follower::rank) > 0) {
    poll();
    link_.pause();
  }
  for (const Follower& follower : followers_) threads_ += static_cast<int>(follower.threads);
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

Lead::~Lead() {
  poller_ = {};
  for (const Follower& follower : followers_) post(follower, message(Subject::kQuit));
  while (!std::ranges::all_of(followers_, &Follower::has_left)) {
    poll();
    link_.pause();
  }
}

Crew::Traffic Lead::traffic() const {
  const std::lock_guard lock(traffic_mutex_);
  return traffic_;
}

void Lead::join(Dispatcher& dispatcher, const Pacing& pacing) {
  const std::lock_guard lock(mutex_);
  dispatcher_ = &dispatcher;
  pacing_ = pacing;
  ++series_;
  series_clock_.lap();
  if (!failure_.empty()) fail(failure_);
  poll();
}

void Lead::leave() {
  const std::lock_guard lock(mutex_);
  dispatcher_ = nullptr;
  contenders_.clear();
  for (Follower& follower : followers_) {
    if (std::exchange(follower.share, {}).has_begun) post(follower, message(Subject::kEnd));
  }
}

void Lead::poll() {
  try {
    while (const auto letter = link_.receive()) read(*letter);
    for (Follower& follower : followers_) {
      if (dispatcher_ != nullptr && failure_.empty()) supply(follower);
    }
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

// The first failure ends this series and any later one.
void Lead::fail(const std::string& cause) {
  if (failure_.empty()) failure_ = cause;
  if (dispatcher_ != nullptr) dispatcher_->fail(failure_);
}

void Lead::read(const Letter& letter) {
  Follower& follower = followers_[letter.from - 1];
  ByteReader reader(letter.bytes);
  std::vector<PlayedGame> games;
  const Subject subject = get_subject(reader);
  if (subject == Subject::kHello) {
    follower.rank = letter.from;
    if (const auto version = reader.sized(); version != program_version()) {
      fail(fmt::format("rank {} runs Gipfel {}, and rank 0 runs {}", letter.from, version,
                       program_version()));
    }
    follower.threads = reader.varint();
  } else if (subject == Subject::kFailure) {
    fail(fmt::format("rank {}: {}", letter.from, reader.rest()));
  } else if (subject == Subject::kGoodbye) {
    follower.has_left = true;
  } else if (reader.varint() == series_ && dispatcher_ != nullptr) {
    while (!reader.rest().empty()) games.push_back(get_played_game(reader, dispatcher_->series()));
    follower.share.games_out -= games.size();
    follower.share.games_back += games.size();
  }
  {
    const std::lock_guard lock(traffic_mutex_);
    traffic_.bytes_received += letter.bytes.size();
    traffic_.games[letter.from - 1] += games.size();
  }
  if (!games.empty()) dispatcher_->take_back(std::move(games));
}

void Lead::supply(Follower& follower) {
  Share& share = follower.share;
  // Otherwise networks would pile up for one that has stopped listening.
  if (!share.has_begun && link_.is_sending_to(follower.rank)) return;
  const double pace = static_cast<double>(share.games_back) / series_clock_.seconds();
  const size_t wanted =
      follower.threads * pacing_.games_in_flight + std::lround(pace * kSpareSeconds);
  if (share.games_out >= wanted) return;
  auto games = dispatcher_->lend_new(wanted - share.games_out);
  if (games.empty() && share.games_out == 0) games = dispatcher_->lend_again(follower.threads);
  if (games.empty()) return;

  if (!std::exchange(share.has_begun, true)) begin_series(follower);
  std::string bytes = message(Subject::kPlans);
  for (const NumberedPlan& game : games)
    put_plan(bytes, game, [&](const Contender* side) { return introduce(follower, side); });
  share.games_out += games.size();
  post(follower, std::move(bytes));
}

void Lead::begin_series(Follower& follower) {
  std::erase_if(follower.networks, [&](const auto& network) {
    if (!network.second.expired()) return false;
    std::string bytes = message(Subject::kForget);
    put_varint(bytes, network.first);
    post(follower, std::move(bytes));
    return true;
  });
  std::string bytes = message(Subject::kSeries);
  put_varint(bytes, series_);
  put_varint(bytes, pacing_.games_in_flight);
  put<uint8_t>(bytes, pacing_.timed ? 1 : 0);
  post(follower, std::move(bytes));
}

// Returns its number.
uint64_t Lead::introduce(Follower& follower, const Contender* contender) {
  const uint64_t number = contenders_.try_emplace(contender, contenders_.size()).first->second;
  if (!follower.share.contenders.insert(number).second) return number;
  const auto* const network = dynamic_cast<const SharedNetwork*>(contender->evaluator.get());
  if (!contender->settings || (contender->evaluator && network == nullptr))
    throw Error("this player cannot be sent to another rank");
  if (network != nullptr &&
      follower.networks.try_emplace(network->number(), contender->evaluator).second)
    send(follower, network->letter());
  std::string bytes = message(Subject::kContender);
  put_varint(bytes, number);
  put_varint(bytes, network != nullptr ? network->number() : 0);
  post(follower, bytes + yaml_text(contender->settings(), YamlStyle::kOneLine));
  return number;
}

void Lead::send(const Follower& follower, std::shared_ptr<const std::string> bytes) {
  const std::lock_guard lock(traffic_mutex_);
  traffic_.bytes_sent += bytes->size();
  link_.send(follower.rank, std::move(bytes));
}

void Lead::post(const Follower& follower, std::string bytes) {
  send(follower, std::make_shared<const std::string>(std::move(bytes)));
}

}  // namespace gipfel
