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

  uint32_t checksum() const { return checksum_; }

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

  // A variant with no section of its own borrows those lines of its base that are legal in it.
  Lines fitting_lines(const Rules& rules) const {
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
  std::mutex mutex_;
  std::vector<Entry> by_rules_;
  std::list<Lines> distinct_;
};

void Openings::declare(Schema& schema) {
  const auto read = [this](const Value& value) {
    name_ = scalar_text(value);
    source_ = empty() ? nullptr : std::make_shared<Source>(name_);
  };
  schema
      .custom("openings", "text",
              "Games start from these [openings](openings.md): a book's run folder, a file with "
              "one a line, or `default` for the shipped book. With it, `opening_turns` is 0 "
              "unless it is set.",
              read, [this] { return Value::scalar(name_); })
      .type = Setting::Type::kText;
}

std::string Openings::description() const {
  return name_ == kShipped ? "the shipped book" : printable(name_);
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
