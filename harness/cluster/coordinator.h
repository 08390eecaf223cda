#pragma once

#include <map>
#include <mutex>
#include <set>

#include "base/stopwatch.h"
#include "harness/cluster/link.h"
#include "harness/cluster/messages.h"
#include "selfplay/cluster.h"

namespace gipfel {

// Rank 0's side of a run on several ranks. A thread of its own keeps each worker supplied with
// games, and with the players and networks that they call for.
class Coordinator : public Cluster {
 public:
  // Waits until every worker has said hello.
  explicit Coordinator(Link& link);
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  // Tells the workers to quit, and waits for them.
  ~Coordinator() override;

  int threads() const override { return threads_; }
  Traffic traffic() const override;
  double cpu_seconds() const override { return cpu_seconds_; }
  void share(const std::shared_ptr<const Evaluator>& evaluator, const std::string& bytes) override;
  void join(Dispatcher& dispatcher, const Pacing& pacing) override;
  void leave() override;

 private:
  // A worker's part in the current series.
  struct Part {
    bool has_begun = false;
    size_t games_out = 0;
    size_t games_back = 0;
    std::set<uint64_t> contenders;
  };
  struct SentNetwork {
    std::weak_ptr<const Evaluator> evaluator;
    uint64_t version = 0;
  };
  struct Worker {
    int rank = 0;
    size_t threads = 0;
    bool has_left = false;
    double cpu_seconds = 0;
    std::map<uint64_t, SentNetwork> networks;
    Stopwatch since_network;
    bool is_getting_network = false;
    double network_seconds = 0;  // how long the last network took to send
    Part part;
  };

  struct Network {
    uint64_t number = 0;
    uint64_t version = 0;
    std::shared_ptr<const std::string> message;
  };

  void poll();
  void fail(const std::string& cause);
  void read(const Message& message);
  void supply(Worker& worker);
  void renew_networks(Worker& worker);
  uint64_t send_network(Worker& worker, const std::shared_ptr<const Evaluator>& evaluator);
  void begin_series(Worker& worker);
  uint64_t introduce(Worker& worker, const Contender* contender);
  void send(const Worker& worker, std::shared_ptr<const std::string> bytes);
  void post(const Worker& worker, std::string bytes);

  Link& link_;
  int threads_ = 0;
  std::atomic<double> cpu_seconds_ = 0;

  std::mutex mutex_;  // guards the link and the members below, down to the traffic
  std::vector<Worker> workers_;
  std::string failure_;
  Dispatcher* dispatcher_ = nullptr;
  uint64_t series_ = 0;
  Pacing pacing_;
  Stopwatch series_clock_;
  std::map<const Contender*, uint64_t> contenders_;

  // These have their own lock, since a series may use them while the polling thread waits for it.
  mutable std::mutex shared_mutex_;
  Traffic traffic_;
  std::map<std::weak_ptr<const Evaluator>, Network, std::owner_less<>> networks_;
  uint64_t networks_shared_ = 0;

  std::jthread poller_;
};

}  // namespace gipfel
