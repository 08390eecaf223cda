#include "core/records/typed_ending.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.h"
#include "core/records/typed_text.h"

namespace gipfel {
namespace {

// Each of these lists has a space on both sides of every word.
constexpr std::string_view kScores = " 1-0 0-1 ";
constexpr std::string_view kWinning = " wins won win winner beats beat ";
constexpr std::string_view kResigning = " resigns resigned resign concedes conceded ";
constexpr std::string_view kLosing = " loses lost forfeits forfeited out ";
constexpr std::string_view kDrawn = " draw drawn ";
constexpr std::string_view kUnfinished =
    " unfinished adjourned abandoned unknown none ongoing progress ";
constexpr std::string_view kLinking =
    " the game result over has and for easily by on of time timed ran resignation agreed a moves "
    "turns ";
// Anything may follow these in a result, once the winner is known.
constexpr std::string_view kLeadingOn = " , in is after with against by on ";

bool is_among(std::string_view list, const std::string& word) {
  return list.find(' ' + word + ' ') != std::string_view::npos;
}

bool is_in_word(char letter) {
  return is_letter(letter) || is_digit(letter) || static_cast<unsigned char>(letter) > 127;
}

// Returns the words in lower case. A score is one word however it is typed, and so is `,` for any
// mark that starts a clause.
std::vector<std::string> words_of_ending(std::string_view typed) {
  const std::string text = to_lower(in_ascii(typed.substr(0, kMaxEndingLength)));
  std::vector<std::string> words;
  for (std::string_view rest = text; !rest.empty();) {
    size_t length = std::ranges::find_if_not(rest, is_in_word) - rest.begin();
    const std::string_view word = rest.substr(0, length);
    const std::string_view link = trim(rest.substr(length));
    const std::string_view other = trim(link.substr(link.empty() ? 0 : 1));
    const bool starts_score = (word == "1" || word == "0") && link.find_first_of("-:") == 0 &&
                              other.starts_with(word == "1" ? '0' : '1') &&
                              (other.size() == 1 || !is_in_word(other[1]));
    if (starts_score) {
      words.emplace_back(word == "1" ? "1-0" : "0-1");
      length = other.data() + 1 - rest.data();
    } else if (rest.starts_with("1/2-") || rest.starts_with("1/2 -") || word == "½") {
      words.emplace_back("draw");
    } else if (length > 0) {
      words.emplace_back(word);
    } else if (std::string_view(",;:.(#").find(rest.front()) != std::string_view::npos) {
      words.emplace_back(",");
    }
    rest.remove_prefix(std::max<size_t>(length, 1));
  }
  return words;
}

bool is_score(const std::string& word) { return is_among(kScores, word); }
bool is_numeral(const std::string& word) { return std::ranges::all_of(word, is_digit); }

TypedEnding::Manner manner_of(const std::vector<std::string>& words) {
  using enum TypedEnding::Manner;
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_among(kResigning, words[i]) || words[i] == "resignation") return kResignation;
    if (is_among(kDrawn, words[i])) return kDraw;
    if (is_among(" timed timeout ", words[i]) ||
        (words[i] == "time" && (i == 0 || is_among(" on of , ", words[i - 1]))))
      return kTime;
  }
  return kUnstated;
}

// Follows a sentence word by word, and notes whom it makes the winner.
class EndingReader {
 public:
  EndingReader(const ByColour<std::string>& players, EndingSource source)
      : is_result_(source == EndingSource::kResult), is_title_(source == EndingSource::kTitle) {
    for (const Colour side : kColours) names_[side] = words_of_ending(players[side]);
  }

  std::optional<TypedEnding> read(const std::vector<std::string>& words, Colour mover) {
    const bool is_scored = std::ranges::any_of(words, is_score);
    for (size_t i = 0; i < words.size(); ++i) {
      if (read_word(words[i]) || (is_scored && is_title_)) continue;
      // `1-0, well played` ends a game, and `1-0 in captures` does not.
      if (!may_stop_ || (!is_result_ && words[i - 1] != ",")) return std::nullopt;
      break;
    }
    // A remark such as `White lost 2` counts pieces.
    if (!is_result_ && !is_scored && has_points_) return std::nullopt;
    // A side alone is the winner, as in `Result: White`. With points, as in `Anna 0, Ben 1`, it
    // need not be.
    if (is_result_ && !has_claim() && !is_undecided_) {
      if (has_points_) return std::nullopt;
      if (is_named_[Colour::kWhite] && is_named_[Colour::kBlack]) return std::nullopt;
      wins_ = is_named_;
    }
    // The winner can also follow the verb, as in `won by Anna`.
    if (wins_ == ByColour<bool>{} && subject_ && open_verb_.value_or(false))
      wins_[*subject_] = true;
    if (wins_[Colour::kWhite] && wins_[Colour::kBlack]) return std::nullopt;
    TypedEnding ending{.winner = {}, .manner = manner_of(words)};
    for (const Colour side : kColours) {
      if (wins_[side]) ending.winner = side;
    }
    if (!ending.winner && open_verb_) {
      if (subject_ || has_shared_name_) return std::nullopt;
      ending.winner = opponent(mover);
      ending.is_implied = true;
    }
    return ending;
  }

 private:
  bool has_claim() const { return wins_ != ByColour<bool>{} || open_verb_; }

  // Returns whether the word is understood.
  bool read_word(const std::string& word) {
    const bool is_winning = is_among(kWinning, word);
    if (is_score(word)) {
      // In `Ben 1-0 Anna` the score could follow the names or the colours.
      if (subject_ == Colour::kBlack && !has_claim()) wins_ = {{true, true}};
      wins_[word == "1-0" ? Colour::kWhite : Colour::kBlack] = true;
      may_stop_ = true;
    } else if (is_winning || is_among(kResigning, word) || is_among(kLosing, word)) {
      if (subject_) wins_[is_winning ? *subject_ : opponent(*subject_)] = true;
      if (!std::exchange(subject_, std::nullopt)) open_verb_ = is_winning;
      may_stop_ |= is_result_ && is_among(kResigning, word);
    } else if (is_among(kDrawn, word) || is_among(kUnfinished, word)) {
      is_undecided_ = true;
      may_stop_ |= is_result_;
    } else if (is_result_ && is_among(kLeadingOn, word)) {
      may_stop_ |= has_claim();
    } else if (is_result_ && word == "to") {
      return has_claim();
    } else if (word != "," && !is_among(kLinking, word) && !read_name(word)) {
      has_points_ |= is_numeral(word);
      return is_numeral(word);
    }
    return true;
  }

  // A colour, or any word of just one player's name, stands for that side.
  bool read_name(const std::string& word) {
    ByColour<bool> names{{is_among(" white w ", word), is_among(" black b ", word)}};
    if (names == ByColour<bool>{}) {
      for (const Colour side : kColours) names[side] = std::ranges::count(names_[side], word) > 0;
    }
    if (names == ByColour<bool>{}) return false;
    if (names[Colour::kWhite] && names[Colour::kBlack]) {
      has_shared_name_ = true;
      return true;
    }
    const Colour side = names[Colour::kWhite] ? Colour::kWhite : Colour::kBlack;
    is_named_[side] = true;
    if (!subject_) subject_ = side;
    return true;
  }

  bool is_result_;
  bool is_title_;
  ByColour<std::vector<std::string>> names_;
  ByColour<bool> is_named_;
  ByColour<bool> wins_;
  std::optional<Colour> subject_;  // the first side that is named since the last verb
  std::optional<bool> open_verb_;  // A verb had no subject; this is true if it was one of winning.
  bool has_shared_name_ = false;
  bool has_points_ = false;
  bool is_undecided_ = false;
  bool may_stop_ = false;  // The winner is clear, whatever follows.
};

}  // namespace

bool has_score(std::string_view text) {
  return std::ranges::any_of(words_of_ending(text), is_score);
}

bool speaks_of_ending(std::string_view text) {
  const auto words = words_of_ending(text);
  return !words.empty() && !is_numeral(words.front()) &&
         std::ranges::any_of(words, [](const std::string& word) {
           return std::ranges::any_of(
               std::array{kScores, kWinning, kResigning, kLosing, kDrawn, kUnfinished},
               [&](std::string_view list) { return is_among(list, word); });
         });
}

std::optional<TypedEnding> read_ending(std::string_view text, EndingSource source,
                                       const ByColour<std::string>& players, Colour mover) {
  return EndingReader(players, source).read(words_of_ending(text), mover);
}

}  // namespace gipfel
