#pragma once

#include "base/bytes.h"
#include "models/inference.h"

namespace gipfel {

// An evaluator that can be sent to other ranks.
class SharedNetwork : public Evaluator {
 public:
  SharedNetwork(const Model& model, Inference inference, Device device, Storage storage);

  void evaluate(std::span<Leaf* const> leaves) const override { own_->evaluate(leaves); }
  int preferred_batch() const override { return own_->preferred_batch(); }

  uint64_t number() const { return number_; }
  const std::shared_ptr<const std::string>& message() const { return message_; }
  // From what follows the number in such a message.
  static std::shared_ptr<const Evaluator> read(ByteReader& reader);

 private:
  std::shared_ptr<const Evaluator> own_;
  uint64_t number_;
  std::shared_ptr<const std::string> message_;
};

// A SharedNetwork if this thread has a cluster, and otherwise a plain evaluator.
std::shared_ptr<const Evaluator> make_shared_evaluator(const Model& model, Inference inference,
                                                       Device device, Storage storage);

}  // namespace gipfel
