#include <CLI/CLI.hpp>

#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "frontends/engine/engine.h"
#include "models/default_model.h"

namespace gipfel {
namespace {

int run(int argc, char** argv) {
  CLI::App app("A GIPF engine that speaks UGI on standard input and output.", "gipfel-engine");
  std::string model;
  const auto* const model_option =
      app.add_option("--model", model, "The model to play with, in place of the one that ships.")
          ->type_name("FILE");
  app.set_version_flag("--version", fmt::format("gipfel-engine {}", program_version()));
  CLI11_PARSE(app, argc, argv);
  if (model_option->count() > 0 && model.empty()) throw Error("--model: the file's name is empty");

  std::ios::sync_with_stdio(false);
  run_engine({model, kDefaultModel}, std::cin, std::cout);
  return 0;
}

}  // namespace
}  // namespace gipfel

int main(int argc, char** argv) {
  try {
    return gipfel::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "error: " << gipfel::printable(error.what()) << '\n';
    return 1;
  }
}
