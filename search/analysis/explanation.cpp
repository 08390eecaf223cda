#include "search/analysis/explanation.h"

#include <fmt/format.h>

#include "base/text.h"
#include "core/potentials/stack_rows.h"
#include "core/text/turn_text.h"
#include "search/analysis/played_line.h"

namespace gipfel {
namespace {

// Beyond this many turns, a line rests on too few visits to show more than a forced win.
constexpr size_t kTrustedTurns = 12;
// A line that ends the game counts as a win only if the search is at least this sure of it.
constexpr double kWinningChance = 0.9;
constexpr size_t kTurnsOfQuietLine = 4;

// These are what a side can be left short of where captures do not explain it, the gravest first.
struct Asset {
  const char* noun;
  const char* place;
  int telling_gap;  // A smaller gap between two lines comes and goes as the sides push in turn.
  int (*count_in)(const Position&, Colour);
};
constexpr std::array<Asset, 3> kAssets{
    {{"GIPF piece", "on the board", 1,
      [](const Position& at, Colour side) { return count(at.pieces[side] & at.gipfs); }},
     {"piece", "in reserve", 3,
      [](const Position& at, Colour side) { return int{at.reserve[side]}; }},
     {"piece", "on the board", 4,
      [](const Position& at, Colour side) { return count(at.pieces[side]); }}}};

std::string number_word(size_t number) {
  constexpr std::array kWords{"none",  "one",   "two",  "three", "four",   "five",  "six",
                              "seven", "eight", "nine", "ten",   "eleven", "twelve"};
  return number < kWords.size() ? kWords[number] : std::to_string(number);
}

std::string counted(size_t number, const std::string& noun) {
  return fmt::format("{} {}{}", number == 0 ? "no" : number_word(number), noun,
                     number == 1 ? "" : "s");
}

// Counts only the turns of the side that makes the last of these turns.
std::string how_soon(size_t turns) {
  return turns <= 2 ? "at once" : "in " + counted((turns + 1) / 2, "turn");
}

// Returns text such as `a GIPF piece` or `two more pieces`, for what `count` has over `other`.
std::string surplus_text(int count, int other, const std::string& noun) {
  if (other > 0) return counted(count - other, "more " + noun);
  return count == 1 ? "a " + noun : counted(count, noun);
}

// Follows `lead` with text such as `capture a GIPF piece in three turns`, for what a side does in
// one line and not in the other. It is empty if the side does no better there.
Explanation surplus(const std::string& lead, const Deeds& deeds, const Deeds& other,
                    bool counts_captures) {
  std::vector<std::string> pieces;
  size_t turns = 0;
  const auto add = [&](Occurrences these, Occurrences those, const char* noun) {
    if (these.count <= those.count) return;
    pieces.push_back(surplus_text(these.count, those.count, noun));
    turns = std::max(turns, these.turns);
  };
  if (counts_captures && deeds.gain() > other.gain()) {
    for (size_t i = 0; i < kPieceSorts.size(); ++i)
      add(deeds.captures[i], other.captures[i], kPieceSorts[i].noun);
  }
  const char* verb = pieces.empty() ? "cover" : "capture";
  if (pieces.empty()) add(deeds.gipfs_covered, other.gipfs_covered, "GIPF piece");
  if (pieces.empty()) return {};
  const std::string last = pieces.back();
  pieces.pop_back();
  const std::string list = pieces.empty() ? last : join(pieces, ", ") + " and " + last;
  return {fmt::format("{} {} {} {}", lead, verb, list, how_soon(turns)), turns};
}

Explanation both(const Explanation& first, const Explanation& second) {
  const char* joint = first.text.empty() || second.text.empty() ? "" : ", and ";
  return {first.text + joint + second.text, std::max(first.turns, second.turns)};
}

// This compares the played line with the better one. Each reason is empty if it does not apply.
class LineComparison {
 public:
  LineComparison(const Rules& rules, const StackPosition& position, const RatedTurn& played,
                 const RatedTurn& better)
      : rules_(rules),
        position_(position),
        played_(played),
        better_(better),
        mover_(position.mover),
        other_(opponent(position.mover)) {}

  Explanation decided_game() const {
    const size_t length = played_.variation.size();
    const StackPosition end = after(played_, length).end;
    const auto won = winner(rules_, end);
    if (won == other_ && played_.win_chance <= 1 - kWinningChance) {
      const std::string cause = fmt::format(", as {}'s reserve runs out", colour_name(mover_));
      return {fmt::format("lets {} win {}{}", colour_name(other_), how_soon(length),
                          rules_.is_beaten(end, mover_) ? "" : cause),
              length};
    }
    const size_t to_win = better_.variation.size();
    if (won == mover_ || better_.win_chance < kWinningChance ||
        winner(rules_, after(better_, to_win).end) != mover_)
      return {};
    return {"misses a win " + how_soon(to_win), to_win};
  }

  // This is what the turn itself gives away, and the better turn keeps.
  Explanation concession() const {
    const PlayedLine played = after(played_, 1);
    const PlayedLine better = after(better_, 1);
    const Step move = played_.variation.front().move();
    const int hand = total(position_.hands[mover_]);
    if (move.is_push() && move.type() == PieceType::kSingle && total(better.end.hands[mover_]) > 0)
      return {fmt::format("gives up {} in hand", counted(hand, "potential")), 1};
    if (played.end.most_entries(mover_) == 0 && better_.variation.front().enters_gipf() &&
        !played_.variation.front().enters_gipf()) {
      const int gipfs = count(played.end.pieces[mover_] & played.end.gipfs);
      return {fmt::format("stops entering GIPF pieces with {} on the board", number_word(gipfs)),
              1};
    }
    const auto declines = [](const RatedTurn& line) {
      return std::ranges::count(line.variation.front().steps(), Step::declining()) > 0;
    };
    if (declines(played_) && !declines(better_)) return {"declines an extra push", 1};
    const int taken = played.deeds[mover_].gipfs_taken_back.count;
    const int needed = better.deeds[mover_].gipfs_taken_back.count;
    if (taken <= needed) return {};
    return {fmt::format("takes {} off the board", surplus_text(taken, needed, "GIPF piece")), 1};
  }

  Explanation material() const {
    const PlayedLine played = after(played_, horizon());
    const PlayedLine better = after(better_, horizon());
    const auto balance = [&](const PlayedLine& line) {
      return line.deeds[mover_].gain() - line.deeds[other_].gain();
    };
    // An exchange that leaves the mover no worse off explains nothing.
    const bool is_worse = balance(played) < balance(better);
    const std::string lets = fmt::format("lets {}", colour_name(other_));
    return both(
        surplus(lets, played.deeds[other_], better.deeds[other_], is_worse),
        surplus("misses the chance to", better.deeds[mover_], played.deeds[mover_], is_worse));
  }

  Explanation shortfall() const {
    const size_t turns = horizon();
    const Position played = after(played_, turns).end.tops();
    const Position better = after(better_, turns).end.tops();
    for (const auto& [noun, place, telling_gap, count_in] : kAssets) {
      const int own_loss = count_in(better, mover_) - count_in(played, mover_);
      const int other_gain = count_in(played, other_) - count_in(better, other_);
      if (own_loss + other_gain < telling_gap) continue;
      const Colour side = own_loss >= other_gain ? mover_ : other_;
      return {fmt::format("leaves {} with {} {} {}, instead of {}", colour_name(side),
                          counted(count_in(played, side), noun), place, how_soon(turns),
                          number_word(count_in(better, side))),
              turns};
    }
    return {};
  }

  Explanation position_alone() const {
    const auto texts = turn_texts(position_, played_.variation);
    return {
        fmt::format("loses no more material than the better line, but leaves {} better placed{}",
                    colour_name(other_), texts.size() > 1 ? " after " + texts[1] : ""),
        kTurnsOfQuietLine};
  }

 private:
  PlayedLine after(const RatedTurn& line, size_t turns) const {
    return play_line(position_, line.variation, turns);
  }
  // Lines are compared at one length, since a longer line has more time for captures.
  size_t horizon() const {
    return std::min({kTrustedTurns, played_.variation.size(), better_.variation.size()});
  }

  const Rules& rules_;
  const StackPosition& position_;
  const RatedTurn& played_;
  const RatedTurn& better_;
  Colour mover_;
  Colour other_;
};

}  // namespace

Explanation explain(const Rules& rules, const StackPosition& position, const RatedTurn& played,
                    const RatedTurn& better) {
  const LineComparison lines(rules, position, played, better);
  Explanation outcome = lines.decided_game();
  if (outcome.text.empty()) outcome = lines.material();
  outcome = both(lines.concession(), outcome);
  if (outcome.text.empty()) outcome = lines.shortfall();
  return outcome.text.empty() ? lines.position_alone() : outcome;
}

}  // namespace gipfel
