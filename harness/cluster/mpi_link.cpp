#include <mpi.h>

#include <algorithm>
#include <climits>
#include <list>
#include <set>

#include "base/error.h"
#include "harness/cluster/link.h"

// The MPI link is a module of its own, so that the program loads MPI only under mpirun or srun.
namespace gipfel {
namespace {

// MPI's own errors end the whole job, as a lost rank does.
class MpiLink : public Link {
 public:
  MpiLink() {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED) throw Error("this MPI does not support threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  }
  MpiLink(const MpiLink&) = delete;
  MpiLink& operator=(const MpiLink&) = delete;

  ~MpiLink() override {
    for (Outgoing& message : outgoing_) MPI_Wait(&message.request, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

  int rank() const override { return rank_; }
  int ranks() const override { return ranks_; }

  void send(int to, std::shared_ptr<const std::string> bytes) override {
    if (bytes->size() > INT_MAX) throw Error("a message to another rank is larger than 2 GiB");
    Outgoing& message = outgoing_.emplace_back(Outgoing{to, std::move(bytes)});
    MPI_Isend(message.bytes->data(), static_cast<int>(message.bytes->size()), MPI_BYTE, to, 0,
              MPI_COMM_WORLD, &message.request);
  }

  std::optional<Message> receive() override {
    outgoing_.remove_if([](Outgoing& message) { return is_complete(message.request); });
    while (start_receiving()) {
    }
    std::set<int> unfinished;  // A sender's later messages wait for its earlier ones.
    for (auto each = incoming_.begin(); each != incoming_.end(); ++each) {
      if (!unfinished.contains(each->message.from) && is_complete(each->request)) {
        Message message = std::move(each->message);
        incoming_.erase(each);
        return message;
      }
      unfinished.insert(each->message.from);
    }
    return std::nullopt;
  }

  bool is_sending_to(int rank) const override {
    return std::ranges::count(outgoing_, rank, &Outgoing::to) > 0;
  }
  bool is_busy() const override { return !outgoing_.empty() || !incoming_.empty(); }

 private:
  struct Outgoing {
    int to = 0;
    std::shared_ptr<const std::string> bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };
  struct Incoming {
    Message message;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  static bool is_complete(MPI_Request& request) {
    int complete = 0;
    MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
    return complete != 0;
  }

  bool start_receiving() {
    int found = 0;
    MPI_Message handle = MPI_MESSAGE_NULL;
    MPI_Status status;
    // Open MPI looks at the network only after it has found nothing, so it takes two tries.
    for (int tries = 0; tries < 2 && found == 0; ++tries)
      MPI_Improbe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &handle, &status);
    if (found == 0) return false;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Incoming& next = incoming_.emplace_back(Incoming{{status.MPI_SOURCE, std::string(size, '\0')}});
    MPI_Imrecv(next.message.bytes.data(), size, MPI_BYTE, &handle, &next.request);
    return true;
  }

  int rank_ = 0;
  int ranks_ = 1;
  std::list<Outgoing> outgoing_;
  std::list<Incoming> incoming_;
};

}  // namespace
}  // namespace gipfel

extern "C" [[gnu::visibility("default")]] gipfel::Link* gipfel_open_link() {
  return new gipfel::MpiLink();
}
