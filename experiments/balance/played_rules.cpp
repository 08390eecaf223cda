#include "experiments/balance/played_rules.h"

#include "core/text/rules_text.h"
#include "experiments/balance/balance.h"
#include "harness/report/summary.h"

namespace gipfel {

void keep_played_rules(Run& run, BalanceSettings& settings) {
  const Path path = run.folder / kSummaryFile;  // 0.1.0 stored them nowhere else.
  if (size_or_zero(path) == 0) return;
  try {
    reading_json(path.string(), [&] {
      const auto rows = read_summary(run.folder).result.get<BalanceResult>().rows;
      for (size_t i = 0; NamedRules& variant : settings.variants) {
        if (i >= rows.size()) break;
        const NamedRules played{rows[i].variant, parse_rules(rows[i].rules)};
        i += settings.players.size();
        if (played.rules == variant.rules) continue;
        run.warn(fmt::format(
            "the variant {} was begun as {} and stays so, though its settings mean {}. Start a new "
            "run with --out to play that",
            in_quotes(played.name), rules_text(played.rules), rules_text(variant.rules)));
        variant = played;
      }
    });
  } catch (const Error& error) {
    run.warn(fmt::format("{}. It is written anew", error.what()));
  }
}

}  // namespace gipfel
