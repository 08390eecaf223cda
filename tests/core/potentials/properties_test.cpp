#include <algorithm>
#include <set>

#include "base/text.h"
#include "core/potentials/stack_symmetry.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// Returns some turns from all over a list.
std::vector<StackTurn> sample_of(const StackTurnList& list, size_t most) {
  std::vector<StackTurn> turns;
  for (size_t i = 0; i < list.size(); i += 1 + list.size() / most) turns.push_back(list[i]);
  return turns;
}

std::set<uint64_t> reached_by(const StackPosition& position, std::span<const StackTurn> turns) {
  std::set<uint64_t> hashes;
  for (const StackTurn& turn : turns) hashes.insert(play(position, turn).hash());
  return hashes;
}

// Splits a turn into the parts that continue_turn takes.
std::vector<std::string> parts_of(StackPosition position, const StackTurn& turn) {
  const auto take_part = [&](Take taken) {
    return taken.empty() ? "x" : take_text(position, taken);
  };
  std::vector parts{take_part(turn.before)};
  take(position, turn.before);
  for (const Step step : turn.steps()) {
    parts.push_back(step_text(position, step, Dots::kAlways));
    make_step(position, step);
  }
  if (!turn.steps().empty()) parts.push_back(take_part(turn.after));
  return parts;
}

class WithPotentials : public testing::TestWithParam<const char*> {
 protected:
  std::vector<StackGame> games(int number) const {
    std::vector<StackGame> played;
    played.reserve(number);
    for (int seed = 0; seed < number; ++seed) played.push_back(random_stack_game(rules, seed));
    return played;
  }

  // The positions include each game's last.
  std::vector<StackPosition> positions(int game_count) const {
    std::vector<StackPosition> all;
    for (const StackGame& game : games(game_count))
      all.insert(all.end(), game.positions().begin(), game.positions().end());
    return all;
  }

  const Rules rules = parse_rules(GetParam());
  StackTurnList list;
};

INSTANTIATE_TEST_SUITE_P(
    Each, WithPotentials,
    testing::Values(
        "standard potentials.tamsk=6", "standard potentials.zertz=6", "standard potentials.dvonn=6",
        "standard potentials.yinsh=6", "tournament potentials.punct=6",
        "standard potentials.tamsk=1",
        "standard potentials.dvonn=6 potentials.punct=6 reserve.white=20 reserve.black=20",
        "basic potentials.tamsk=4 potentials.dvonn=3 potentials.punct=3",
        "basic potentials.yinsh=3 potentials.zertz=3 first=black reserve.white=7",
        "ultimate gipf_entries.white.least=2 gipf_entries.white.most=3 gipf_entries.black.most=2",
        "ultimate"));

TEST_P(WithPotentials, EveryKindIsUsedAndEveryPieceIsAccountedFor) {
  ByPotential<int> uses;
  for (const StackGame& game : games(20)) {
    for (size_t i = 0; const StackTurn& turn : game.turns()) {
      StackPosition now = game.positions()[i++];
      ByColour<int> material;
      ByColour<Hand> potentials;
      for (const Colour side : kColours) {
        material[side] = now.material(side);
        potentials[side] = now.potentials(side);
      }
      const auto take_and_count = [&](Take taken) {
        for_each_taken(now, taken, [&](Spot /*spot*/, Piece piece) {
          if (piece.colour != now.mover) material[piece.colour] -= worth(piece.type);
          if (has_potential(piece.type)) --potentials[piece.colour][potential_of(piece.type)];
        });
        take(now, taken);
      };
      take_and_count(turn.before);
      for (const Step step : turn.steps()) {
        Hand& own = potentials[now.mover];
        if (step.is_extra()) {
          ++uses[Potential::kTamsk];
          own[Potential::kTamsk] -= step.is_push() ? 0 : 1;
        } else if (step.is_use()) {
          ++uses[potential_of(now.top(step.from()).type)];
          own[Potential::kPunct] -= count(now.gipfs & bit(step.to()));
        } else if (step.type() == PieceType::kSingle) {
          for (const Potential kind : kPotentials) own[kind] -= now.hands[now.mover][kind];
        }
        make_step(now, step);
      }
      take_and_count(turn.after);
      for (const Colour side : kColours) {
        ASSERT_EQ(game.positions()[i].material(side), material[side]) << position_text(now);
        ASSERT_EQ(game.positions()[i].potentials(side), potentials[side]) << position_text(now);
      }
    }
  }
  for (const Potential kind : kPotentials)
    EXPECT_EQ(uses[kind] > 0, rules.potentials[kind] > 0) << kPotentialKeys[kind];
}

TEST_P(WithPotentials, TheListHasEachReachablePositionOnce) {
  for (const StackPosition& position : positions(6)) {
    SCOPED_TRACE(position_text(position));
    list.generate(rules, position);
    const auto reached = reached_by(position, list.turns());
    ASSERT_EQ(reached.size(), list.size());
    ASSERT_EQ(reached, reached_by(position, unmerged_turns(rules, position)));
    ASSERT_EQ(winner(rules, position).has_value(), reached.empty());
    ASSERT_NE(winner(rules, position), position.mover);
  }
}

TEST_P(WithPotentials, EncodingsTellTheTruth) {
  for (const StackPosition& position : positions(6)) {
    SCOPED_TRACE(position_text(position));
    list.generate(rules, position);
    const Colour other = opponent(position.mover);
    bool wins = false;
    uint32_t turns_seen = 0;
    for (const StackActionEncoding& encoding : list.encodings()) {
      ASSERT_LE(encoding.turn, turns_seen);
      turns_seen = std::max(turns_seen, encoding.turn + 1);
      for (const int action : encoding.actions()) ASSERT_LT(action, kStackActionCount);
      const StackPosition after = play(position, list[encoding.turn]);
      ASSERT_EQ(position.material(other) - after.material(other),
                encoding.move_features[kCaptured] + encoding.move_features[kGipfsCaptured]);
      ASSERT_EQ(total(position.potentials(other)) - total(after.potentials(other)),
                encoding.move_features[kLoadedCaptured] + encoding.move_features[kUsedCaptured]);
      ASSERT_EQ(encoding.move_features[kGivesRow] == 1, has_row(after.own(), kStackRowLength));
      ASSERT_EQ(encoding.move_features[kDecides] == 1, winner(rules, after) == position.mover);
      wins = wins || encoding.move_features[kDecides] == 1;
    }
    ASSERT_EQ(turns_seen, list.size());
    ASSERT_EQ(list.winning_turn().has_value(), wins);
  }
}

TEST_P(WithPotentials, TheLikelyTakesGiveLegalTurnsAndSayIfAnyIsLeftOut) {
  StackTurnList likely;
  for (const StackPosition& position : positions(2)) {
    SCOPED_TRACE(position_text(position));
    list.generate(rules, position);
    likely.generate(rules, position, TakeChoices::kLikely);
    ASSERT_EQ(likely.size() == 0, list.size() == 0);
    ASSERT_TRUE(likely.omits_turns() || std::ranges::equal(likely.turns(), list.turns()));
    std::set<uint64_t> reached;
    for (const StackTurn& turn : list.turns()) reached.insert(play(position, turn).hash());
    for (const StackTurn& turn : likely.turns())
      ASSERT_EQ(reached.erase(play(position, turn).hash()), 1U);
  }
}

TEST(LikelyTakes, CaptureAllAndLiftAtMostOnePiece) {
  const StackPosition position =
      parse_stack_position("W.../...../....../(wy)(wy)ww(by)B./....../...../B... w 5 5 -");
  StackTakeFinder finder;
  EXPECT_EQ(finder.find({}, position).size(), 16U);
  EXPECT_FALSE(finder.has_omitted());
  std::set<std::string> takes;
  for (const Take taken : finder.find({}, position, TakeChoices::kLikely))
    takes.insert(take_text(position, taken));
  EXPECT_EQ(takes, (std::set<std::string>{"xe4,e5,Ye6*,Ge7*", "xYe2,e4,e5,Ye6*,Ge7*",
                                          "xYe3,e4,e5,Ye6*,Ge7*"}));
  EXPECT_TRUE(finder.has_omitted());
}

TEST_P(WithPotentials, SettlingAloneGivesWhatAListDoes) {
  StackTurnList bare;
  for (const StackPosition& position : positions(2)) {
    list.generate(rules, position);
    bare.settle(rules, position);
    ASSERT_EQ(bare.size(), 0);
    ASSERT_TRUE(bare.settled() == list.settled());
  }
}

TEST_P(WithPotentials, SymmetriesCarryPositionsTurnsAndActionsOver) {
  using Described = std::tuple<uint64_t, StackMoveFeatures, std::vector<uint16_t>>;
  StackTurnList image_list;
  for (int number = 0; const StackPosition& position : positions(3)) {
    const auto symmetry = static_cast<Symmetry>(number++ % kSymmetryCount);
    SCOPED_TRACE(fmt::format("{} under {}", position_text(position), static_cast<int>(symmetry)));
    const StackPosition image = transformed(position, symmetry);
    ASSERT_TRUE(are_mirror_images(position, image));
    list.generate(rules, position);
    image_list.generate(rules, image);
    for (const StackTurn& turn : list.turns()) {
      ASSERT_EQ(play(image, transformed(position, turn, symmetry)),
                transformed(play(position, turn), symmetry));
    }
    std::vector encodings(list.encodings().begin(), list.encodings().end());
    transform_actions(encodings, symmetry);
    std::multiset<Described> expected;
    for (const StackActionEncoding& encoding : encodings) {
      expected.insert({transformed(play(position, list[encoding.turn]), symmetry).hash(),
                       encoding.move_features,
                       {encoding.actions().begin(), encoding.actions().end()}});
    }
    std::multiset<Described> found;
    for (const StackActionEncoding& encoding : image_list.encodings()) {
      found.insert({play(image, image_list[encoding.turn]).hash(),
                    encoding.move_features,
                    {encoding.actions().begin(), encoding.actions().end()}});
    }
    ASSERT_TRUE(found == expected);
  }
}

TEST_P(WithPotentials, PositionsAndTurnsSurviveAsText) {
  for (const StackPosition& position : positions(4)) {
    ASSERT_EQ(parse_stack_position(position_text(position), rules), position)
        << position_text(position);
    list.generate(rules, position);
    for (const StackTurn& turn : sample_of(list, 12)) {
      for (const std::string& text :
           {turn_text(position, turn), to_lower(turn_text(position, turn, Dots::kAlways))}) {
        ASSERT_EQ(play(position, parse_turn(rules, position, text)), play(position, turn))
            << position_text(position) << ": " << text;
      }
    }
  }
}

TEST_P(WithPotentials, RulesAndRecordsSurviveAsText) {
  EXPECT_EQ(parse_rules(rules_text(rules)), rules);
  for (const StackGame& game : games(10)) {
    const std::string text = record_text({game, {}, {}});
    ASSERT_TRUE(text.starts_with("gipfel-record: 2\n"));
    const StackGame read = parse_records(text).at(0).game.as<Potentials>();
    ASSERT_EQ(read.rules(), rules);
    ASSERT_TRUE(std::ranges::equal(read.positions(), game.positions())) << text;
  }
}

TEST_P(WithPotentials, ATurnCanBeBuiltPartByPart) {
  for (const StackGame& game : games(5)) {
    for (size_t i = 0; const StackTurn& turn : game.turns()) {
      const StackPosition& position = game.positions()[i++];
      std::string text;
      TurnSoFar so_far = continue_turn(rules, position, text);
      for (const std::string& part : parts_of(position, turn)) {
        ASSERT_EQ(std::ranges::count(so_far.next, part), 1)
            << position_text(position) << ": " << part;
        text += (text.empty() ? "" : ";") + part;
        so_far = continue_turn(rules, position, text);
      }
      ASSERT_TRUE(so_far.next.empty());
      so_far.position.mover = opponent(position.mover);
      ASSERT_EQ(so_far.position, game.positions()[i]);
    }
  }
}

TEST(WithoutPotentials, BothListsHaveTheSameTurnsActionsAndFeatures) {
  using Described = std::tuple<uint64_t, int, std::vector<int8_t>>;
  TurnList list;
  StackTurnList stack_list;
  for (const Position& position : random_positions(15)) {
    const StackPosition wide = position;
    SCOPED_TRACE(position_text(wide));
    ASSERT_EQ(wide.hash(), position.hash());
    list.generate({}, position);
    stack_list.generate({}, wide);
    ASSERT_EQ(stack_list.size(), list.size());
    ASSERT_EQ(stack_list.settled(), StackPosition(list.settled()));
    std::set<Described> expected;
    for (const ActionEncoding& encoding : list.encodings()) {
      const Turn turn = list[encoding.turn];
      ASSERT_EQ(plain_turn(stack_turn(turn)), turn);
      expected.insert(
          {play(position, turn).hash(),
           turn.has_push() ? static_cast<int>(encoding.action) : -1,
           {encoding.move_features.begin(), encoding.move_features.begin() + kMoveFeatureCount}});
    }
    std::set<Described> found;
    for (const StackActionEncoding& encoding : stack_list.encodings()) {
      found.insert(
          {play(wide, stack_list[encoding.turn]).hash(),
           encoding.actions().empty() ? -1 : encoding.actions()[0],
           {encoding.move_features.begin(), encoding.move_features.begin() + kMoveFeatureCount}});
    }
    ASSERT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace gipfel
