#include "frontends/cli/export_command.h"

#include "arena/book_file.h"
#include "arena/openings.h"
#include "base/error.h"
#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "frontends/cli/npz.h"
#include "models/default_model.h"
#include "models/inference.h"
#include "models/onnx_export.h"
#include "selfplay/shard.h"

namespace gipfel {

namespace {

void export_samples(const ExportOptions& options, std::ostream& output) {
  const std::vector<Path> shards = find_shards(options.model);
  const Path source = std::filesystem::canonical(options.model);
  const Path out = options.out.empty()
                       ? (is_directory(source) ? source.filename() : source.stem()).concat(".npz")
                       : Path(options.out);
  std::error_code ignored;
  if (std::ranges::any_of(shards, [&](const Path& each) { return equivalent(each, out, ignored); }))
    throw Error("{}: this is one of the shards, which would be lost", out.string());
  const size_t samples = write_npz(out, shards, options.td_lambda);
  output << "Wrote " << samples << " samples to " << printable(out.string()) << '\n';
}

// Match runners such as cutegames start each game from a position, which they read one a line. The
// order is shuffled, so that a short match does not play only the book's first opening turn.
void export_positions(const ExportOptions& options, std::ostream& output) {
  const Openings openings(options.model);
  if (openings.empty()) throw Error("name a book: a file, a run folder, or default");
  const Rules rules = options.rules.value_or(openings.sole_rules().value_or(Rules{}));
  const Path out = options.out.empty() ? "positions.txt" : options.out;
  std::error_code ignored;
  if (equivalent(options.model, out, ignored) ||
      equivalent(Path(options.model) / kBookFile, out, ignored))
    throw Error("{}: this is the book itself, which would be lost", out.string());
  const size_t count = openings.count(rules);
  std::string text;
  for (size_t number = 0; number < count; ++number) {
    AnyGame game(rules);
    for (const StackTurn& turn : openings.line(rules, 0, number)) game.play(turn);
    text += position_text(game.position()) + '\n';
  }
  write_atomically(out, text);
  if (!is_stream(out)) {
    output << "Wrote " << count << " positions of the rules " << in_quotes(rules_text(rules))
           << " to " << printable(out.string()) << '\n';
  }
}

}  // namespace

void export_command(const ExportOptions& options, std::ostream& output) {
  if (options.format == "positions") {
    export_positions(options, output);
    return;
  }
  if (options.rules) throw Error("--rules is only for --format positions");
  if (options.format == "npz") {
    export_samples(options, output);
    return;
  }
  const Path source = model_path(options.model);
  const bool is_onnx = options.format == "onnx";
  const Path out =
      options.out.empty()
          ? source.stem().concat(is_onnx ? ".onnx" : "." + options.format + ".safetensors")
          : Path(options.out);
  std::error_code ignored;
  if (equivalent(source, out, ignored))
    throw Error("{}: this is the model itself, which would be lost", out.string());
  const Model model = load_model(source);
  if (!is_onnx) {
    const Storage storage = options.format == "compact" ? Storage::kCompact : Storage::kQuantised;
    with_place(source.string(), [&] { save_model(out, model, storage); });
    if (!is_stream(out)) output << "Wrote " << printable(out.string()) << '\n';
    return;
  }
  if (is_stream(out)) {  // A stream has no place for a second file, and may be stdout.
    write_atomically(out, onnx_bytes(model));
    return;
  }
  const Path samples = Path(out).replace_extension(".samples.json");
  const std::string expected = onnx_samples(model);
  write_atomically(out, onnx_bytes(model));
  write_atomically(samples, expected);
  output << "Wrote " << printable(out.string()) << ", and positions with their outputs in "
         << printable(samples.string()) << '\n';
}

}  // namespace gipfel
