#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "core/rules.h"
#include "training/settings.h"

namespace gipfel {

struct ExportOptions {
  std::string model;
  std::string format;
  // By default, the file is in the working folder and has the model's name with the format's
  // extension.
  std::string out;
  double td_lambda = TrainingSettings().td_lambda;
  std::optional<Rules> rules;  // of a book's positions
};

void export_command(const ExportOptions& options, std::ostream& output);

}  // namespace gipfel
