#pragma once

#include <ostream>
#include <string>

#include "training/settings.h"

namespace gipfel {

struct ExportOptions {
  std::string model;
  std::string format;
  std::string out;  // if empty, the model's name with the format's extension, in the working folder
  double td_lambda = TrainingSettings().td_lambda;
};

void export_command(const ExportOptions& options, std::ostream& output);

}  // namespace gipfel
