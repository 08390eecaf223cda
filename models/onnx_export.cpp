#include "models/onnx_export.h"

#include <onnx/checker.h>
#include <onnx/onnx_pb.h>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "base/version.h"
#include "core/text/position_text.h"
#include "models/network/heads.h"
#include "models/network/plain_inputs.h"
#include "models/onnx/graph_builder.h"

namespace gipfel {
namespace {

// This is the oldest operator set that has LayerNormalization.
constexpr int kOperatorSet = 17;
constexpr int kIrVersion = 8;

#define GIPFEL_FAMILY(name) name##_onnx_graph,
constexpr std::array kGraphByFamily{GIPFEL_NETWORK_FAMILIES(GIPFEL_FAMILY)};
#undef GIPFEL_FAMILY

constexpr auto kSettling =
    "First take the mover's waiting rows. Of the legal ways, choose the one that captures the most "
    "material (a GIPF piece is two), then lifts the fewest own GIPF pieces, then returns the most "
    "own pieces, then leaves the last spot in which two ways differ.";
constexpr auto kScoring =
    "A turn's logit is action_logits[its action] plus the sum of fact_weights times its facts. "
    "Where "
    "several actions reach one position, take the highest. The policy is the softmax over the "
    "distinct "
    "positions. A push that moves only pieces like the one entering (own, and of its kind), or "
    "none, has the "
    "action of the spot that fills; any other has its own. A GIPF piece's actions are 79 higher. A "
    "win "
    "before the push has action 0.";
constexpr auto kMoveFeatures =
    "opponent's pieces taken; GIPF pieces among them; own GIPF pieces taken; 1 if the mover has a "
    "row "
    "after the push; 1 if the opponent has a row after the turn; own pieces in the opponent's rows "
    "then; "
    "GIPF pieces among them; 1 if the turn wins, else -1 if all own GIPF pieces are in those rows";

constexpr auto kStackSettling =
    "First take the mover's waiting rows. Of the legal ways, choose the one that captures the most "
    "worth and potentials, then lifts the fewest own GIPF and loaded pieces, then returns the most "
    "worth, then leaves the last spot in which two ways differ.";
constexpr auto kStackScoring =
    " With potentials, a turn's logit sums several actions, each in one of `planes` of 79: one for "
    "each push, extra ones too, and for the use of a potential the spot that it leaves and the one "
    "where it ends. A piece on a stack is like no other. Declining, and a win before the move, add "
    "no action.";
constexpr auto kStackMoveFeatures =
    "; then, with used potentials counted in none of those: the opponent's loaded pieces taken; "
    "own "
    "loaded pieces taken; own loaded pieces in the opponent's rows; the opponent's used potentials "
    "taken; own singles taken; 1 if the move covers with a GIPF piece";
constexpr auto kPlanes =
    "single gipf extra leaving arriving covering tamsk zertz dvonn yinsh punct";

void describe(onnx::ValueInfoProto& value, const std::string& name,
              onnx::TensorProto::DataType type, int size, const std::string& meaning) {
  value.set_name(name);
  value.set_doc_string(meaning);
  auto& tensor = *value.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(type);
  tensor.mutable_shape()->add_dim()->set_dim_param("batch");
  if (size > 0) tensor.mutable_shape()->add_dim()->set_dim_value(size);
}

void add_metadata(onnx::ModelProto& file, const Model& model) {
  const std::vector<std::string> spots = spot_names();
  std::vector<std::string> actions = spots;
  for (int number = 0; number < kPushCount; ++number) {
    const auto push = static_cast<Push>(number);
    actions.push_back(
        fmt::format("{}-{}", coordinates_text(dot_of(push)), spots[ordinal(entry_of(push))]));
  }
  NetworkShape exported = model.shape;  // The graph holds no optional part.
  for (const NetworkSize& size : exported.family().sizes) {
    if (size.is_optional_part) exported.given_sizes[std::string(size.key)] = 0;
  }
  Metadata metadata{{"format", "gipfel-onnx"},
                    {"version", std::to_string(onnx_export_version(model.shape))},
                    {"network", shape_text(exported)},
                    {"rules", join(model.rules, ";")},
                    {kTemperatureKey, real_text(model.policy_temperature)},
                    {"spots", join(spots, " ")},
                    {"actions", join(actions, " ")},
                    {"facts", kMoveFeatures},
                    {"settling", kSettling},
                    {"scoring", kScoring}};
  if (model.shape.potentials) {
    metadata["planes"] = kPlanes;
    metadata["facts"] += kStackMoveFeatures;
    metadata["settling"] = kStackSettling;
    metadata["scoring"] += kStackScoring;
  }
  for (const auto* values : {&file.graph().input(), &file.graph().output()}) {
    for (const onnx::ValueInfoProto& value : *values) metadata[value.name()] = value.doc_string();
  }
  for (const auto& [key, value] : metadata) {
    auto& entry = *file.add_metadata_props();
    entry.set_key(key);
    entry.set_value(value);
  }
}

}  // namespace

bool has_onnx_export() { return true; }

std::string onnx_bytes(const Model& model) {
  onnx::ModelProto file;
  file.set_ir_version(kIrVersion);
  file.add_opset_import()->set_version(kOperatorSet);
  file.set_producer_name("Gipfel");
  file.set_producer_version(std::string(program_version()));
  file.set_doc_string(
      "A policy and value network for the board game GIPF. The metadata says how to use it.");
  onnx::GraphProto& graph = *file.mutable_graph();
  graph.set_name("gipfel");
  describe(*graph.add_input(), kBoardInput, onnx::TensorProto::INT32, kSpotCount,
           "For each of `spots`, after `settling`: 0 empty, 1 the mover's single, 2 the "
           "opponent's, 3 the mover's GIPF piece, 4 the opponent's.");
  describe(*graph.add_input(), kCountersInput, onnx::TensorProto::INT32, kPlainCounters,
           "After `settling`: the mover's reserve, the opponent's, then for each 0 if no GIPF "
           "piece may enter, 1 if one may, 2 if one must. A side has at most 30 pieces.");
  const bool potentials = model.shape.potentials;
  if (potentials) {
    describe(
        *graph.add_input(), kStacksInput, onnx::TensorProto::INT32, kSpotCount * kStackSlots,
        "Four numbers for each of `spots`; `board` has every top piece but a GIPF piece as a "
        "single. The three upper pieces from the top down: 0 none, then the mover's 1 single, 2 "
        "GIPF piece, 3 to 7 loaded and 8 to 12 used (TAMSK, ZERTZ, DVONN, YINSH, PUNCT), and 12 "
        "more for the opponent's. Then 1 if a potential of the mover's can go there, 2 if one "
        "of the opponent's can, 3 if both.");
    describe(*graph.add_input(), kPotentialsInput, onnx::TensorProto::INT32, kStackCounters,
             "The mover's hand by kind, and the opponent's; for each, the covered GIPF pieces; for "
             "each, the covered pieces' worth less the number of used potentials on top.");
  }

  GraphBuilder builder(graph, model);
  const auto outputs = kGraphByFamily[model.shape.type](builder);
  // `publish` makes the latest node's result an output of the graph.
  const auto publish = [&](const std::string& name, int size, const std::string& meaning) {
    graph.mutable_node(graph.node_size() - 1)->set_output(0, name);
    describe(*graph.add_output(), name, onnx::TensorProto::FLOAT, size, meaning);
  };
  builder.node("Tanh", {builder.gather(outputs, builder.integers({}, {kValueOutput}), 1)});
  publish(kValueName, 0, "For the mover, from -1 to 1. The chance of winning is (1 + value) / 2.");
  const int move_features = move_feature_count(potentials);
  builder.sliced(outputs, 1, kMoveFeatureOutputs + move_features, action_count(potentials));
  publish(kActionLogitsName, action_count(potentials),
          potentials
              ? "One for each of `actions` in each of `planes`; see `scoring`."
              : "One for each of `actions` with a single, then with a GIPF piece; see `scoring`.");
  builder.sliced(outputs, 1, kMoveFeatureOutputs, move_features);
  publish(kMoveFeatureWeightsName, move_features, "One for each of `facts`; see `scoring`.");
  add_metadata(file, model);

  onnx::checker::check_model(file);
  std::string bytes;
  if (!file.SerializeToString(&bytes)) throw Error("the model is too large for an ONNX file");
  return bytes;
}

}  // namespace gipfel
