#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <type_traits>

#include "base/error.h"
#include "core/records/record.h"
#include "core/text/turn_text.h"
#include "frontends/c/gipfel.h"
#include "models/network/evaluator.h"

// NOLINTBEGIN(readability-identifier-naming): the names are those of the C header
struct gipfel_game : gipfel::Record {
  std::string text;
};

struct gipfel_model {
  std::shared_ptr<const gipfel::Evaluator> evaluator;
  std::string name;
  std::vector<std::string> listed_rules;
  std::string rules;  // those in one text
};
// NOLINTEND(readability-identifier-naming)

namespace gipfel {

template <typename Object>
Object& given(Object* pointer) {
  if (pointer == nullptr) throw Error("an argument is NULL");
  return *pointer;
}

inline std::string_view given_bytes(const void* bytes, size_t size) {
  return size == 0 ? std::string_view()
                   : std::string_view(&given(static_cast<const char*>(bytes)), size);
}

inline StackTurn given_turn(const AnyGame& game, std::string_view text) {
  return parse_turn(game.rules(), game.position(), text, ForcedTakes::kMayBeLeftOut);
}

inline void report(gipfel_error* error, std::string_view message) {
  if (error != nullptr) error->message[message.copy(error->message, sizeof error->message - 1)] = 0;
}

// Lets no exception out: it returns null or -1 instead, and fills `error` in.
template <typename Work>
std::invoke_result_t<Work> guarded(gipfel_error* error, const Work& work) noexcept {
  try {
    report(error, "");
    return work();
  } catch (const std::exception& problem) {
    report(error, problem.what());
  }
  if constexpr (std::is_pointer_v<std::invoke_result_t<Work>>) {
    return nullptr;
  } else {
    return -1;
  }
}

}  // namespace gipfel
