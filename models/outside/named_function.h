#pragma once

#include <map>
#include <mutex>

#include "base/error.h"
#include "base/text.h"
#include "models/outside/array_evaluator.h"

namespace gipfel {

inline constexpr std::string_view kFunctionPrefix = "function:";

// Settings are text, so they refer to a function of the host program by a name. The name holds for
// as long as this object lives.
template <typename Function>
class Named {
 public:
  // A number is added to a name that is taken.
  Named(const std::string& name, Function function)
      : name_(fmt::format("{}{}", kFunctionPrefix, name)) {
    const std::lock_guard lock(registry().mutex);
    for (int number = 2; registry().functions.contains(name_); ++number)
      name_ = fmt::format("{}{}-{}", kFunctionPrefix, name, number);
    registry().functions.emplace(name_, std::move(function));
  }
  Named(const Named&) = delete;
  Named& operator=(const Named&) = delete;
  ~Named() {
    const std::lock_guard lock(registry().mutex);
    registry().functions.erase(name_);
  }

  // Settings use this name, such as `function:my_network`.
  const std::string& name() const { return name_; }

  // Throws if no function has that name.
  static Function find(const std::string& name) {
    const std::lock_guard lock(registry().mutex);
    const auto found = registry().functions.find(name);
    if (found != registry().functions.end()) return found->second;
    throw Error("{} stands for a Python function, which only its own program can pass in",
                in_quotes(name));
  }

 private:
  struct Registry {
    std::mutex mutex;
    std::map<std::string, Function> functions;
  };
  static Registry& registry() {
    static Registry only;
    return only;
  }

  std::string name_;
};

using NamedFunction = Named<std::shared_ptr<const Evaluator>>;

}  // namespace gipfel
