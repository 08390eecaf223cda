#include <cmath>

#include "base/bytes.h"
#include "models/line/int8_evaluator.h"
#include "tests/small_models.h"
#include "tests/support.h"

namespace gipfel {
namespace {

std::string with_header(const std::string& header) {
  std::string bytes;
  put<uint64_t>(bytes, header.size());
  return bytes + header + std::string(16, '\0');
}

TEST(NetworkShape, EveryFamilyHasUsableDefaults) {
  for (const NetworkFamily* family : network_families()) {
    const NetworkShape shape = parse_shape("type=" + family->name);
    EXPECT_EQ(&shape.family(), family);
    EXPECT_EQ(parse_shape(shape_text(shape)), shape);
    EXPECT_NO_THROW(check_model(random_model(shape, 1))) << family->name;
    EXPECT_GT(family->simulations_per_second, 0);
  }
}

TEST(NetworkShape, ASizeBelongsToItsFamily) {
  const auto error = [](const char* text) { return error_of([&] { parse_shape(text); }); };
  EXPECT_EQ(parse_shape("width=32 quick_width=32"), NetworkShape{});
  EXPECT_NE(parse_shape("width=64 quick_width=32"), NetworkShape{});
  EXPECT_EQ(parse_shape("width=32"), parse_shape("quick_width=0"));
  EXPECT_EQ(shape_text(parse_shape("layers=2 type=transformer")),
            "type=transformer channels=64 layers=2 heads=4");
  EXPECT_TRUE(contains(error("layers=2"), "does not apply to a line network"));
  EXPECT_TRUE(contains(error("width=99999"), "width: '99999' is out of range"));
  EXPECT_TRUE(contains(error("quick_width=48"), "quick_width must be a multiple of 32"));
  EXPECT_TRUE(contains(error("type=transformer quick_width=0"), "does not apply"));
  EXPECT_TRUE(contains(error("type=transformer heads=3"), "heads must divide channels"));
  EXPECT_TRUE(contains(error("type=transformer potentials=true"), "only a line network"));
}

TEST(ModelFile, RoundTripsBothFamilies) {
  const TempFolder folder;
  for (const NetworkShape& shape :
       {kSmallLine, kSmallStackLine, kSmallQuickLine, kSmallTransformer}) {
    Model model = lively_model(shape);
    model.rules = {"basic reserve.black=13", "standard"};
    save_model(folder / "m", model);
    const Model loaded = load_model(folder / "m");
    EXPECT_EQ(loaded.shape, shape);
    EXPECT_EQ(loaded.rules, model.rules);
    EXPECT_TRUE(loaded.tensors == model.tensors);
  }
}

TEST(ModelFile, IsVersionTwoOnlyWithPotentials) {
  for (const Storage storage : {Storage::kFloat, Storage::kQuantised}) {
    const TensorFile plain = to_tensor_file(random_model(kSmallLine, 1), storage);
    EXPECT_EQ(plain.text("version"), "1");
    EXPECT_EQ(plain.text("network"), "type=line width=32 hidden=32 residual_layers=1");
    const TensorFile stacked = to_tensor_file(random_model(kSmallStackLine, 1), storage);
    EXPECT_EQ(stacked.text("version"), "2");
    EXPECT_EQ(from_tensor_file(stacked).shape, kSmallStackLine);
  }
}

TEST(ModelFile, IsVersionThreeOnlyWithAQuickNetwork) {
  for (const NetworkShape& shape : {kSmallQuickLine, kSmallQuickStackLine}) {
    const TensorFile file = to_tensor_file(random_model(shape, 1));
    EXPECT_EQ(file.text("version"), "3");
    EXPECT_EQ(from_tensor_file(file).shape, shape);
  }
  EXPECT_EQ(model_version(parse_shape("quick_width=0")), 1);
  EXPECT_EQ(model_version(kSmallTransformer), 1);
}

TEST(ModelFile, QuantisedStorageIsSmallAndKeepsTheInt8Table) {
  const TempFolder folder;
  const Model model = lively_model(kSmallLine);
  save_model(folder / "float", model);
  save_model(folder / "small", model, Storage::kQuantised);
  EXPECT_LT(file_size(folder / "small") * 9, file_size(folder / "float") * 5);
  const auto expected = quantise(model).patterns;
  const auto stored = quantise(load_model(folder / "small")).patterns;
  for (size_t i = 0; i < expected.size(); ++i) ASSERT_NEAR(stored[i], expected[i], 2) << i;
}

TEST(ModelFile, CompactStorageTakesAboutAQuarterAndKeepsEachWeightToItsStep) {
  const TempFolder folder;
  const Model model = lively_model(kSmallQuickStackLine);
  save_model(folder / "float", model);
  save_model(folder / "small", model, Storage::kCompact);
  EXPECT_LT(file_size(folder / "small") * 7, file_size(folder / "float") * 2);
  for (const auto& [name, tensor] : load_model(folder / "small").tensors) {
    const std::vector<float>& exact = model.tensors.at(name).values;
    const float largest = std::max(std::ranges::max(exact), -std::ranges::min(exact));
    const float step = largest / (tensor.shape.size() > 2 ? 127.0F : 32767.0F);
    for (size_t i = 0; i < exact.size(); ++i)
      ASSERT_NEAR(tensor.values[i], exact[i], 0.51 * step) << name;
  }
  EXPECT_EQ(to_tensor_file(random_model(kSmallLine, 1), Storage::kCompact).text("version"), "3");
}

TEST(ModelFile, ScalesThatDoNotFitTheirTensorAreRefused) {
  for (const Tensor& scales : {Tensor{{16}, std::vector(16, 1.0F)}, Tensor{{}, {1}}}) {
    TensorFile file = to_tensor_file(random_model(kSmallLine, 1), Storage::kQuantised);
    file.tensors["patterns.scales"] = scales;
    EXPECT_TRUE(contains(error_of([&] { from_tensor_file(file); }), "does not fit its scales"));
  }
}

TEST(ModelFile, NonFiniteWeightsAreNeverWritten) {
  const TempFolder folder;
  Model model = lively_model(kSmallLine);
  model.tensors["heads.bias"].values[3] = NAN;
  EXPECT_TRUE(contains(error_of([&] { save_model(folder / "m", model); }), "not finite"));
  EXPECT_FALSE(exists(folder / "m"));
}

TEST(ModelFile, BadFilesAreRefusedByName) {
  const TempFolder folder;
  const auto error = [&](const std::string& bytes) {
    return error_of([&] { load_model(folder.write("bad.safetensors", bytes)); });
  };
  TensorFile file = to_tensor_file(lively_model(kSmallLine));
  const std::string whole = encode_safetensors(file);
  EXPECT_TRUE(contains(error(""), "bad.safetensors: it is not a safetensors file"));
  EXPECT_TRUE(contains(error("kind: train\n"), "not a safetensors file"));
  EXPECT_TRUE(contains(error(whole.substr(0, whole.size() - 1)), "cut off"));
  EXPECT_TRUE(contains(error(with_header("{}")), "not a gipfel-model"));
  EXPECT_TRUE(contains(error(with_header(std::string(5000, '['))), "nests too deeply"));
  EXPECT_TRUE(contains(
      error(with_header(
          R"({"t":{"dtype":"F32","shape":[4294967296,4294967296],"data_offsets":[0,0]}})")),
      "shape does not match"));
  file.metadata["network"] = "type=line width=64";
  EXPECT_TRUE(contains(error(encode_safetensors(file)), "does not fit"));
  file.metadata["version"] = "4";
  EXPECT_TRUE(contains(error(encode_safetensors(file)), "format version '4'"));
}

TEST(ModelFile, ATransformerIsSentToDistillation) {
  EXPECT_TRUE(contains(
      error_of([] { require_int8(lively_model(kSmallTransformer), "my run/model.safetensors"); }),
      "configs/distil.yaml --set 'shards=my run/shards'"));
}

}  // namespace
}  // namespace gipfel
