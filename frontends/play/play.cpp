#include "frontends/play/play.h"

#include <algorithm>
#include <iomanip>
#include <utility>

#include "base/numbers.h"
#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/play/board_picture.h"
#include "frontends/play/opponent.h"
#include "frontends/play/saved_game.h"

namespace gipfel {
namespace {

constexpr std::string_view kHumanName = "human";
constexpr size_t kScreenWidth = 80;
constexpr size_t kMostTurnsListed = 500;

constexpr std::string_view kHelp =
    R"(Push a piece in from a dot on the rim. Four of your pieces in a row are taken:
yours go back to the reserve, and the other side's that extend the row are lost.
You lose when your reserve is empty or your last GIPF piece is taken.

  b2           put a piece on that empty spot next to the rim
  a1-b2        push from dot a1 along the line through b2
  Gb2          the same with a GIPF piece, at the start of a Tournament game
  x;b2  b2;x   also take from a row of GIPF pieces, before or after the push

Forced takes are made for you, and you are asked when there is a choice.

  moves  list the legal turns        hint    ask for a strong turn
  undo   take back your last turn    resign  give the game up
  board  show the board again        quit    leave the game unfinished
  help   show this
)";

constexpr std::string_view kPotentialsHelp =
    R"(A loaded piece is a single that carries a potential from your hand, and it may
stay when its row is taken. Load before you push a plain single, which gives up
your whole hand. Using a potential is your move, even with an empty reserve.

  Yb2  Ya1-b2  push a loaded piece: T, Z, D, Y or P, for its kind
  d2>d6        use the potential on d2, and leave its single there
  d4>Gd5       PUNCT covers a GIPF piece with a GIPF piece, not a single
  e1-e5;+h2    an extra push, after or before the move; +0 declines it

  TAMSK  earns an extra push when its piece is pushed onto e5
  ZERTZ  jumps over pieces in a line, to the first empty spot
  DVONN  covers the other side's single or DVONN piece next to it
  YINSH  slides along a line, over empty spots
  PUNCT  covers the other side's GIPF piece or PUNCT piece next to it

Only the top piece of a stack counts, so a covered GIPF piece keeps nobody in.
)";

// Keeps one character more than a turn can have, which is enough for it to be refused.
std::optional<std::string> read_line(std::istream& input) {
  std::string line;
  for (char letter = 0; input.get(letter) && letter != '\n';) {
    if (line.size() <= kMaxTurnTextLength) line += letter;
  }
  if (!input && line.empty()) return std::nullopt;
  return line.size() > kMaxTurnTextLength ? line : std::string(trim(normalise_text(line)));
}

class TerminalGame {
 public:
  TerminalGame(const PlayOptions& options, const std::optional<Record>& saved, std::ostream& output)
      : options_(options),
        output_(output),
        record_(saved.value_or(Record{AnyGame(options.rules.without_pie()), {}, {}})),
        computer_(options, game_.has_potentials()),
        human_(options.human) {
    if (saved ? game_.rules().pie : options.rules.pie)
      output_ << "The terminal plays without the pie rule, so nobody can swap sides.\n";
    if (saved) {
      if (saved->players[opponent(human_)] == kHumanName) human_ = opponent(human_);
      output_ << "Resuming the saved game after " << game_.length() << " turns.\n";
    }
    record_.players[human_] = kHumanName;
    record_.players[opponent(human_)] = computer_.name();
    record_.note.clear();
    save();
  }

  void run(std::istream& input) {
    output_ << "GIPF, " << rules_text(game_.rules()) << " rules. You are " << colour_name(human_)
            << ", against " << computer_.name() << ".\nType a turn, or help.\n";
    if (!computer_.knows(game_.rules())) output_ << "The model has not learned these rules.\n";
    answer_and_show();
    while (!record_.winner()) {
      output_ << (menu_.empty() ? colour_name(human_) : "Number") << "> " << std::flush;
      const auto line = read_line(input);
      if (!line) output_ << '\n';
      if (!line || to_lower(*line) == "quit") break;
      if (const auto turn = line->empty() ? std::nullopt : respond_to(*line)) {
        make(*turn);
        answer_and_show();
      }
    }
    say_ending();
  }

 private:
  std::string text_of(const StackTurn& turn) const { return turn_text(game_.position(), turn); }

  void save() const {
    if (options_.record) write_atomically(*options_.record, record_text(record_));
  }

  void make(const StackTurn& turn) {
    output_ << game_.length() + 1 << ". " << colour_name(game_.mover()) << " plays "
            << text_of(turn) << '\n'
            << std::flush;
    game_.play(turn);
    save();
  }

  void answer_and_show() {
    if (!game_.winner() && game_.mover() != human_) make(computer_.choose(game_));
    show_board();
  }

  void show_board() {
    const StackPosition position = game_.position();
    BoardMarks marks;
    if (const size_t turns = game_.length(); turns > 0)
      marks = marks_of(game_.position(turns - 1), game_.turn(turns - 1));
    output_ << '\n' << board_picture(position, game_.rules(), marks, options_.colour) << '\n';
    if (game_.winner()) return;
    if (has_row(position.own(), game_.rules().row_length)) {
      StackTakeFinder finder;
      output_
          << (std::ranges::count(finder.find(game_.rules(), position), Take()) != 0
                  ? "You have a row of GIPF pieces. To take from it, type x; before your push.\n"
                  : "You have a row, which is taken before your push.\n");
    }
    if (earns_extra_push(position))
      output_
          << "TAMSK on e5 earns an extra push. Type one first, as in +e2;b2, or +0 to decline.\n";
  }

  // Returns the turn to play, if the line settles one.
  std::optional<StackTurn> respond_to(const std::string& line) {
    const std::string word = to_lower(line);
    if (!menu_.empty() && word.find_first_not_of("0123456789") == std::string::npos) {
      return pick_from_menu(word);
    }
    menu_.clear();
    if (word == "help" || word == "?") {
      output_ << '\n' << board_map() << '\n' << kHelp << '\n';
      if (game_.has_potentials()) output_ << kPotentialsHelp << '\n';
    } else if (word == "board") {
      show_board();
    } else if (word == "moves") {
      list_turns();
    } else if (word == "hint") {
      give_hint();
    } else if (word == "resign") {
      record_.resign(human_);
      save();
    } else if (word == "undo") {
      undo();
    } else {
      return read_turn(line);
    }
    return std::nullopt;
  }

  std::optional<StackTurn> read_turn(const std::string& line) {
    std::vector<StackTurn> choices;
    try {
      choices = turn_choices(game_.rules(), game_.position(), line);
    } catch (const Error& error) {
      output_ << "Cannot play " << error.what() << ".\nTry again, or type help.\n";
      return std::nullopt;
    }
    if (choices.size() == 1) return choices.front();
    menu_ = choices;
    menu_.resize(std::min(menu_.size(), kMostTurnsListed));
    output_ << "Choose what to take (G marks a GIPF piece, * an opponent's piece):\n";
    for (size_t i = 0; i < menu_.size(); ++i) {
      output_ << std::setw(4) << i + 1 << "  " << text_of(menu_[i]) << '\n';
    }
    say_how_many_more(choices.size());
    return std::nullopt;
  }

  std::optional<StackTurn> pick_from_menu(const std::string& digits) {
    const int64_t number = digits.size() < 10 ? parse_integer(digits) : 0;
    if (number < 1 || number > std::ssize(menu_)) {
      output_ << "Type a number from 1 to " << menu_.size() << ", or another turn.\n";
      return std::nullopt;
    }
    return std::exchange(menu_, {})[number - 1];
  }

  void list_turns() try {
    const std::vector<StackTurn> turns = game_.legal_turns();
    std::vector<std::string> texts;
    for (const StackTurn& turn : std::span(turns).first(std::min(turns.size(), kMostTurnsListed))) {
      texts.push_back(text_of(turn));
    }
    std::ranges::sort(texts);
    std::string line;
    for (const std::string& text : texts) {
      if (!line.empty() && line.size() + text.size() + 2 > kScreenWidth) {
        output_ << std::exchange(line, {}) << '\n';
      }
      line.append("  ").append(text);
    }
    output_ << line << '\n';
    say_how_many_more(turns.size());
  } catch (const Error& error) {
    output_ << "Cannot list them: " << error.what() << ".\n";
  }

  void say_how_many_more(size_t turns) {
    if (turns > kMostTurnsListed) output_ << "  and " << turns - kMostTurnsListed << " more\n";
  }

  // A hint is at full strength, however weak the opponent is.
  void give_hint() {
    if (!adviser_) {
      PlayOptions strongest;
      strongest.model = options_.model;
      adviser_.emplace(strongest, game_.has_potentials());
    }
    output_ << "Try " << text_of(adviser_->choose(game_)) << '\n';
  }

  void undo() {
    // The turn before a swap of sides stays, since the swap does.
    if (game_.length() < (record_.swapped ? 3U : 2U)) {
      output_ << "You have no turn to take back.\n";
      return;
    }
    game_.undo();
    game_.undo();
    save();
    output_ << "Took back your turn and the answer to it.\n";
    show_board();
  }

  void say_ending() {
    if (const auto won = record_.winner()) {
      output_ << record_.result_text() << ". " << (*won == human_ ? "You win!" : "You lose.")
              << '\n';
    } else {
      output_ << "The game is unfinished.\n";
    }
    if (options_.record)
      output_ << "It is saved in " << printable(options_.record->string()) << '\n';
  }

  const PlayOptions& options_;
  std::ostream& output_;
  Record record_;
  AnyGame& game_ = record_.game;
  Opponent computer_;
  std::optional<Opponent> adviser_;  // It is made for the first hint.
  Colour human_;
  std::vector<StackTurn> menu_;  // the choices that a number picks from
};

}  // namespace

void play_in_terminal(const PlayOptions& options, std::istream& input, std::ostream& output) {
  const auto saved = options.record ? load_saved_game(*options.record) : std::nullopt;
  TerminalGame(options, saved, output).run(input);
}

}  // namespace gipfel
