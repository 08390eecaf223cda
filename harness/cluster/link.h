#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <thread>

namespace gipfel {

struct Message {
  int from = 0;
  std::string bytes;
};

// Carries bytes between ranks, in order between any two. No call waits, and only one thread at a
// time may use it. Its destructor waits until all that was sent has gone.
class Link {
 public:
  virtual ~Link() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;

  virtual void send(int to, std::shared_ptr<const std::string> bytes) = 0;
  // Transfers move on only while this is being called.
  virtual std::optional<Message> receive() = 0;
  // Whether something for that rank has yet to go.
  virtual bool is_sending_to(int rank) const = 0;
  // Whether any transfer is under way.
  virtual bool is_busy() const = 0;

  void post(int to, std::string bytes) {
    send(to, std::make_shared<const std::string>(std::move(bytes)));
  }

  // MPI's own waiting spins, which would take a core from the games.
  std::chrono::microseconds pause_between_polls() const {
    return std::chrono::microseconds(is_busy() ? 200 : 2000);
  }
  void pause() const { std::this_thread::sleep_for(pause_between_polls()); }
};

// The one function of the module that holds the MPI link. The caller owns the link.
inline constexpr auto kOpenLinkSymbol = "gipfel_open_link";
using OpenLink = Link* (*)();

}  // namespace gipfel
