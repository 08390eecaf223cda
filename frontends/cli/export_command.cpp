#include "frontends/cli/export_command.h"

#include "base/error.h"
#include "base/text.h"
#include "models/default_model.h"
#include "models/inference.h"
#include "models/onnx_export.h"

namespace gipfel {

void export_command(const ExportOptions& options, std::ostream& output) {
  const Path source = model_path(options.model);
  const bool is_onnx = options.format == "onnx";
  const Path out = options.out.empty()
                       ? source.stem().concat(is_onnx ? ".onnx" : ".quantised.safetensors")
                       : Path(options.out);
  std::error_code ignored;
  if (equivalent(source, out, ignored))
    throw Error("{}: this is the model itself, which would be lost", out.string());
  const Model model = load_model(source);
  if (!is_onnx) {
    with_place(source.string(), [&] { save_model(out, model, Storage::kQuantised); });
    if (!is_stream(out)) output << "Wrote " << printable(out.string()) << '\n';
    return;
  }
  if (is_stream(out)) {  // It has no place for a second file, and may be our own output.
    write_atomically(out, onnx_bytes(model));
    return;
  }
  const Path samples = Path(out).replace_extension(".samples.json");
  const std::string expected =
      onnx_samples([&](const Position& position) { return float_outputs(model, position); });
  write_atomically(out, onnx_bytes(model));
  write_atomically(samples, expected);
  output << "Wrote " << printable(out.string()) << ", and positions with their outputs in "
         << printable(samples.string()) << '\n';
}

}  // namespace gipfel
