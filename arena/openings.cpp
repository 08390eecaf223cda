#include "arena/openings.h"

#include <algorithm>
#include <list>
#include <mutex>

#include "arena/book_file.h"
#include "arena/shuffled.h"
#include "base/checksum.h"
#include "base/resources.h"
#include "base/settings.h"
#include "base/text.h"
#include "core/potentials/stack_symmetry.h"
#include "core/text/rules_text.h"
#include "search/rash_move.h"

namespace gipfel {
namespace {

constexpr std::string_view kShipped = "default";

std::vector<Path> files_named(const std::string& name) {
  if (name == kShipped) {
    const Path folder = resource_folder() / "books";
    return {folder / "basic.txt", folder / "standard.txt", folder / "tournament.txt"};
  }
  std::error_code ignored;
  return {std::filesystem::is_directory(name, ignored) ? Path(name) / kBookFile : Path(name)};
}

// Returns the number of the first turn that gives up potentials in hand, from 1, or 0 if none does.
size_t turn_that_gives_up_hand(const AnyGame& game) {
  for (size_t turn = 0; turn < game.length() && game.has_potentials(); ++turn) {
    if (gives_up_hand(game.position(turn), game.turn(turn).move())) return turn + 1;
  }
  return 0;
}

// A line from other rules must not throw away what only these rules offer: potentials in hand, or
// more GIPF pieces.
bool suits(const AnyGame& game, const Rules& written_for) {
  return turn_that_gives_up_hand(game) == 0 && std::ranges::none_of(kColours, [&](Colour side) {
           return game.rules().gipf_entries[side].most > written_for.gipf_entries[side].most;
         });
}

}  // namespace

// Holds the openings' text, and caches the lines that fit each rule set.
class Openings::Source {
 public:
  using Lines = std::vector<Line>;

  explicit Source(std::string name) : name_(std::move(name)) {
    std::string written;
    for (const Path& file : files_named(name_)) {
      for (BookSection& section : read_book(file)) {
        if (section.rules) written += rules_text(*section.rules) + '\n';
        for (const BookLine& line : section.lines) written += line.text + '\n';
        if (!section.lines.empty()) sections_.push_back(std::move(section));
      }
    }
    checksum_ = crc32c(written);
  }

  // Runs that played unsuitable lines stored the plain checksum, and must not resume without them.
  uint32_t checksum() const { return has_unsuitable_ ? ~checksum_ : checksum_; }
  const std::vector<BookSection>& sections() const { return sections_; }

  const Lines& lines(const Rules& given) {
    const Rules rules = given.without_pie();
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(by_rules_, rules, &Entry::first);
    if (known != by_rules_.end()) return *known->second;
    // A study's many variants mostly have the same lines, so equal lists are kept once.
    Lines found = fitting_lines(rules);
    auto kept = std::ranges::find(distinct_, found);
    if (kept == distinct_.end()) kept = distinct_.insert(kept, std::move(found));
    return *by_rules_.emplace_back(rules, &*kept).second;
  }

 private:
  using Entry = std::pair<Rules, const Lines*>;

  // A variant with no section of its own borrows those lines of its base that are legal and suit
  // it.
  Lines fitting_lines(const Rules& rules) {
    const bool has_own =
        std::ranges::any_of(sections_, [&](const auto& each) { return each.rules == rules; });
    Lines found;
    DistinctPositions reached;
    for (const BookSection& section : sections_) {
      const bool is_borrowed = section.rules && *section.rules != rules;
      if (is_borrowed && (has_own || section.rules->base != rules.base)) continue;
      for (const BookLine& line : section.lines) {
        try {
          const AnyGame game = play_opening(line, rules);
          if (is_borrowed && !suits(game, section.rules.value_or(rules))) {
            has_unsuitable_ = true;
            continue;
          }
          if (const size_t turn = turn_that_gives_up_hand(game); turn > 0 && !section.rules) {
            throw Error(
                "line {}: turn {} enters a single, which gives up the potentials in hand; if that "
                "is meant, name the rules in a `rules:` line above it",
                line.number, turn);
          }
          if (reached.add(game.position())) found.push_back(game.turns());
        } catch (const Error& error) {
          if (is_borrowed) continue;
          throw Error("{}: {} (the rules are {})", printable(section.file.string()), error.what(),
                      in_quotes(rules_text(rules)));
        }
      }
    }
    if (found.empty()) {
      throw Error("{} has no opening that fits the rules {}; a run of `kind: book` makes some",
                  name_ == kShipped ? "the shipped book" : printable(name_),
                  in_quotes(rules_text(rules)));
    }
    return found;
  }

  std::string name_;
  std::vector<BookSection> sections_;
  uint32_t checksum_ = 0;
  bool has_unsuitable_ = false;
  std::mutex mutex_;
  std::vector<Entry> by_rules_;
  std::list<Lines> distinct_;
};

Openings::Openings(std::string name)
    : name_(std::move(name)), source_(empty() ? nullptr : std::make_shared<Source>(name_)) {}

void Openings::declare(Schema& schema) {
  const auto read = [this](const Value& value) { *this = Openings(scalar_text(value)); };
  schema
      .custom("openings", "text",
              "Games start from these [openings](openings.md): a book's run folder, a file with "
              "one a line, or `default` for the shipped book. With it, `opening_turns` is 0 "
              "unless it is set.",
              read, [this] { return Value::scalar(name_); })
      .type = Setting::Type::kText;
}

bool Openings::is_shipped() const { return name_ == kShipped; }

std::string Openings::description() const {
  return is_shipped() ? "the shipped book" : printable(name_);
}

std::optional<Rules> Openings::sole_rules() const {
  if (empty()) return std::nullopt;
  const auto& sections = source_->sections();
  const std::optional<Rules>& last = sections.back().rules;
  const auto is_other = [&](const BookSection& each) { return each.rules && each.rules != last; };
  return std::ranges::any_of(sections, is_other) ? std::nullopt : last;
}

void Openings::check(const Rules& rules) const {
  if (!empty()) source_->lines(rules);
}

size_t Openings::count(const Rules& rules) const {
  return empty() ? 0 : source_->lines(rules).size();
}

const Openings::Line& Openings::line(const Rules& rules, uint64_t seed, uint64_t number) const {
  static const Line none;
  if (empty()) return none;
  const auto& lines = source_->lines(rules);
  return lines[shuffled(lines.size(), seed, number)];
}

uint32_t Openings::checksum() const { return empty() ? 0 : source_->checksum(); }

void Openings::check_unchanged(uint32_t stored) const {
  if (stored == checksum()) return;
  throw Error("the openings in {} have changed since this run began; start a new run with --out",
              description());
}

std::string Openings::shortage(const Rules& rules, uint64_t needed) const {
  if (empty() || needed <= count(rules)) return "";
  return fmt::format(
      "the games need {} openings, and {} has {} for the rules {}, so games may repeat. Give it "
      "more, or set opening_turns",
      needed, description(), count(rules), in_quotes(rules_text(rules)));
}

}  // namespace gipfel
