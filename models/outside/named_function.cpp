#include "models/outside/named_function.h"

#include <mutex>

#include "base/error.h"
#include "base/text.h"

namespace gipfel {
namespace {

std::mutex registry_mutex;
std::map<std::string, std::shared_ptr<const Evaluator>> registry;

}  // namespace

NamedFunction::NamedFunction(const std::string& name, ArrayFunction function, int batch)
    : model_(fmt::format("{}{}", kFunctionPrefix, name)) {
  const std::lock_guard lock(registry_mutex);
  for (int number = 2; registry.contains(model_); ++number)
    model_ = fmt::format("{}{}-{}", kFunctionPrefix, name, number);
  registry[model_] = make_array_evaluator(model_, std::move(function), batch);
}

NamedFunction::~NamedFunction() {
  std::unique_lock lock(registry_mutex);
  const auto entry = registry.extract(model_);
  lock.unlock();  // Freeing the function may run the program's own code.
}

std::shared_ptr<const Evaluator> NamedFunction::find(const std::string& model) {
  const std::lock_guard lock(registry_mutex);
  const auto found = registry.find(model);
  if (found != registry.end()) return found->second;
  throw Error("{} stands for a Python function, which only its own program can pass in",
              in_quotes(model));
}

}  // namespace gipfel
