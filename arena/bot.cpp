#include "arena/bot.h"

#include <cmath>
#include <map>

#include "core/text/position_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

template <GameType G>
class BotPlayer : public Player<G> {
 public:
  BotPlayer(std::string name, Bot bot) : name_(std::move(name)), bot_(std::move(bot)) {}

  void begin_turn(const GameOf<G>& game, Random& /*random*/) override {
    const BotAnswer answer = bot_.answer(game);
    gives_values_ = answer.value.has_value();
    legal_.generate(game.rules(), game.position());
    try {
      choice_.turn = legal_[index_of(answer.turn, game)];
      choice_.value = checked_value(answer);
      choice_.policy = with_place("its policy", [&] { return policy_of(answer, game); });
    } catch (const Error& error) {
      throw Error("{}: {}\n  position: {}", name_, error.what(), position_text(game.position()));
    }
  }

  Choice<G> decide() override { return choice_; }
  // Listing its choice alone tells the runner that a bot adds no variety to the game.
  std::vector<TriedTurn<G>> tried_turns() const override { return {{choice_.turn}}; }
  Judge judge() const override { return gives_values_ ? Judge::kBySearch : Judge::kCannot; }

 private:
  uint32_t index_of(const std::string& text, const GameOf<G>& game) const {
    const auto index =
        legal_.find(parse_turn(game.rules(), game.position(), text, ForcedTakes::kMayBeLeftOut));
    if (!index)
      throw Error("{} cannot be in a policy, since the position has too many turns to list",
                  in_quotes(text));
    return static_cast<uint32_t>(*index);
  }

  static std::optional<float> checked_value(const BotAnswer& answer) {
    if (!answer.value) return std::nullopt;
    const auto value = static_cast<float>(*answer.value);
    if (!(std::abs(value) <= 1)) throw Error("its value is {}, and must be from -1 to 1", value);
    return value;
  }

  std::vector<PolicyEntry> policy_of(const BotAnswer& answer, const GameOf<G>& game) const {
    if (answer.policy.empty()) return {{index_of(answer.turn, game), 1}};
    std::map<uint32_t, double> weights;  // Two spellings may be one turn.
    double total = 0;
    for (const auto& [text, weight] : answer.policy) {
      total += weight;
      if (!(weight >= 0) || !std::isfinite(total))
        throw Error("{} has the weight {}; it must be finite and not negative", in_quotes(text),
                    weight);
      if (weight > 0) weights[index_of(text, game)] += weight;
    }
    if (weights.empty()) throw Error("every weight is 0");
    std::vector<PolicyEntry> policy;
    policy.reserve(weights.size());
    for (const auto& [turn, weight] : weights)
      policy.push_back({turn, static_cast<float>(weight / total)});
    return policy;
  }

  std::string name_;
  Bot bot_;
  bool gives_values_ = true;  // until an answer shows otherwise
  G::TurnList legal_;
  Choice<G> choice_;
};

}  // namespace

Contender bot_contender(const std::string& name) {
  return {[name, bot = NamedBot::find(name)]<GameType G>(G) {
            return std::make_unique<BotPlayer<G>>(name, bot);
          },
          nullptr};
}

}  // namespace gipfel
