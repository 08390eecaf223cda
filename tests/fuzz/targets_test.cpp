#include "tests/fuzz/targets.h"

#include "base/random.h"
#include "tests/support.h"

namespace gipfel {
namespace {

TEST(FuzzTargets, ReadTheirSeedsAndRefuseDamagedOnesOnlyWithAnError) {
  Random random(1);
  for (const FuzzTarget& target : fuzz_targets()) {
    const auto seeds = target.seeds();
    EXPECT_EQ(error_of([&] { target.parse(seeds.front()); }), "(no error)") << target.name;
    for (int i = 0; i < 200; ++i) {
      std::string input = seeds[random.below(seeds.size())];
      input[random.below(input.size())] = input[random.below(input.size())];
      if (random.chance(0.3)) input.resize(random.below(input.size()));
      EXPECT_NO_THROW(error_of([&] { target.parse(input); })) << target.name << ": " << input;
    }
  }
}

}  // namespace
}  // namespace gipfel
