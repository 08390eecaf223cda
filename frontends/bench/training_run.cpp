#include "frontends/bench/training_run.h"

#include <sstream>

#include "base/numbers.h"
#include "experiments/kinds.h"
#include "experiments/train/train.h"
#include "harness/yaml/yaml.h"

namespace gipfel {

TrainingRates measure_training(Value settings) {
  std::string name = (std::filesystem::temp_directory_path() / "gipfel-bench-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw Error("{}: cannot make the folder", name);
  const auto remove = [](std::string* folder) { std::filesystem::remove_all(*folder); };
  const std::unique_ptr<std::string, decltype(remove)> guard(&name, remove);

  for (const char* assignment : {"kind=train", "matches.count=0", "training.window.min_samples=1"})
    apply_assignment(settings, assignment);
  std::ostringstream unread;
  Console console(unread, 0);
  const StopFlag never = false;
  const auto found = make_launch(settings, name).run(console, never);
  const auto& result = static_cast<const TrainFindings&>(*found).result;
  const int64_t batch = parse_integer(settings.entry("training").entry("batch").text);
  return {static_cast<double>(result.totals.simulations) / found->seconds,
          static_cast<double>(result.steps * batch) / found->seconds};
}

}  // namespace gipfel
