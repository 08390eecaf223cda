#include <gtest/gtest.h>

#include <cmath>

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/portable_math.h"
#include "base/random.h"

namespace gipfel {
namespace {

TEST(PortableMath, AgreesWithTheStandardLibrary) {
  for (int step = -7900; step <= 7900; ++step) {
    const float x = static_cast<float>(step) / 100;
    ASSERT_NEAR(portable_exp(x) / std::exp(x), 1, 2e-5) << x;
    ASSERT_NEAR(portable_log(std::exp(x)), x, 2e-5);
    ASSERT_NEAR(portable_tanh(x), std::tanh(x), 1e-5);
  }
  EXPECT_GT(portable_exp(-1e30F), 0);
  EXPECT_TRUE(std::isfinite(portable_exp(1e30F)));
}

TEST(Random, GumbelNoiseHasEulersConstantAsItsMean) {
  Random random(1);
  double sum = 0;
  for (int i = 0; i < 200000; ++i) sum += random.gumbel();
  EXPECT_NEAR(sum / 200000, 0.5772, 0.01);
}

TEST(Random, DerivedSeedsDependOnBothArguments) {
  EXPECT_NE(derive_seed(1, 2), derive_seed(2, 1));
  EXPECT_NE(derive_seed(0, 0), derive_seed(0, 1));
}

TEST(Crc32c, MatchesTheCheckValue) { EXPECT_EQ(crc32c("123456789"), 0xE3069283U); }

TEST(Bytes, RoundTripAndRefuseToReadPastTheEnd) {
  std::string bytes;
  put_varint(bytes, ~uint64_t{0});
  put(bytes, 1.5F);
  put_sized(bytes, "abc");
  ByteReader reader(bytes);
  EXPECT_EQ(reader.varint(), ~uint64_t{0});
  EXPECT_EQ(reader.get<float>(), 1.5F);
  EXPECT_EQ(reader.sized(), "abc");
  EXPECT_THROW(reader.varint(), Error);
}

}  // namespace
}  // namespace gipfel
