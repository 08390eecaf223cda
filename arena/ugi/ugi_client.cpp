#include "arena/ugi/ugi_client.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/numbers.h"
#include "base/settings.h"
#include "base/text.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "core/text/written_turn.h"

namespace gipfel {
namespace {

constexpr size_t kLinesKept = 10;
constexpr size_t kBytesShownOfLine = 200;
// A stop or an exit is noticed within this time.
constexpr int kPollMilliseconds = 10;
// A dying process closes its pipes a moment before it has a status.
constexpr double kSecondsToDie = 1;

std::string position_command(const AnyGame& game, const EngineInfo& info) {
  const StackPosition start = game.position(0);
  std::string line = start == info.start_under(game.rules())
                         ? "position startpos"
                         : "position fen " + position_text(start);
  if (game.length() > 0) line += " moves " + join(turn_texts(start, game.turns()), " ");
  return line;
}

// An engine need not take more than one limit.
std::string go_command(const OutsideEngineSettings& settings) {
  if (settings.limits.simulations > 0)
    return fmt::format("go nodes {}", settings.limits.simulations);
  if (settings.limits.depth > 0) return fmt::format("go depth {}", settings.limits.depth);
  return fmt::format("go movetime {}", std::max(1LL, std::llround(1000 * settings.limits.seconds)));
}

// Reads `score cp N` or `score mate N` from an `info` line about the best turn.
std::optional<float> lead_in(std::span<const std::string_view> words) {
  if (words.size() < 4 || words[0] != "info" || words[1] == "string") return std::nullopt;
  std::optional<float> lead;
  for (size_t i = 1; i + 1 < words.size(); ++i) {
    if (words[i] == "multipv" && words[i + 1] != "1") return std::nullopt;
    if (words[i - 1] != "score") continue;
    const auto score = std::strtof(std::string(words[i + 1]).c_str(), nullptr);
    if (words[i] == "mate") lead = score > 0 ? 1 : -1;
    if (words[i] == "cp" && std::isfinite(score)) lead = score / (1000 + std::abs(score));
  }
  return lead;
}

std::string shown(std::string_view line) {
  if (line.size() <= kBytesShownOfLine) return printable(line);
  size_t length = kBytesShownOfLine;
  while (length > 0 && (line[length] & 0xC0) == 0x80) --length;  // Keeps UTF-8 whole.
  return printable(line.substr(0, length)) + "...";
}

}  // namespace

std::optional<std::string> EngineInfo::rules_value(const Rules& rules) const {
  if (has_rules_option && rules_choices.empty())
    return plain_text(write_rules(rules.without_pie()));
  const Rules official = Rules::of(rules.base);
  if (!rules.plays_like(official) || rules.potentials != official.potentials ||
      std::ranges::count(rules_choices, rules_text(official)) == 0)
    return std::nullopt;
  return rules_text(official);
}

StackPosition EngineInfo::start_under(const Rules& rules) const {
  if (!rules_value(rules)) return Rules().start();
  return Potentials::start(rules_choices.empty() ? rules : Rules::of(rules.base));
}

// Returns the lines that the bytes complete, without the blank ones.
std::vector<std::string> UgiClient::Transcript::add(std::string_view bytes) {
  std::vector<std::string> lines;
  for (const char byte : decoder.decode(bytes)) {
    if (byte != '\n' && byte != '\r') {
      partial += byte;
      if (partial.size() <= kMaxEngineLineBytes) continue;
      throw Error("it flooded its output, with a line of over {} bytes", kMaxEngineLineBytes);
    }

    if (const std::string_view line = trim(partial); !line.empty()) {
      lines.emplace_back(line);
      last.emplace_back(line);
      if (last.size() > kLinesKept) last.pop_front();
    }
    partial.clear();
  }
  return lines;
}

std::string UgiClient::Transcript::text(std::string_view stream) const {
  std::string lines;
  for (const std::string& line : last) lines += fmt::format("\n  {}: {}", stream, shown(line));
  if (!partial.empty()) lines += fmt::format("\n  {}: {}", stream, shown(partial));
  return lines;
}

std::string UgiClient::output_tail() const { return out_.text("stdout") + err_.text("stderr"); }

size_t UgiClient::receive(int milliseconds) {
  const ChildProcess::Output output = process_.exchange(milliseconds);
  err_.add(output.err);
  for (std::string& line : out_.add(output.out)) unread_.push_back(std::move(line));
  return output.out.size() + output.err.size();
}

std::string UgiClient::await(std::string_view reply, double seconds,
                             const std::function<void(const std::string&)>& on_other,
                             double stop_after) {
  const Stopwatch clock;
  Stopwatch since_open;
  for (size_t received = 0;;) {
    if (stop_ != nullptr && stop_->load()) throw Error("it was stopped");
    if (stop_after > 0 && clock.seconds() >= stop_after) {
      send("stop");
      stop_after = 0;
    }
    const int pause = stop_after > 0 ? 1 : kPollMilliseconds;
    // The status is asked for before reading, so that all output from before the exit is seen.
    const auto ending = process_.ending();
    const size_t fresh = receive(ending || !unread_.empty() ? 0 : pause);
    for (; !unread_.empty(); unread_.pop_front()) {
      std::string& line = unread_.front();
      if (std::string_view(line).substr(0, line.find_first_of(" \t")) == reply) {
        std::string found = std::move(line);
        unread_.pop_front();
        return found;
      }
      if (on_other) on_other(line);
    }
    if (ending && fresh == 0) throw Error("it {} before {}", *ending, reply);
    received += fresh;
    if (received > kMaxEngineReplyBytes) {
      throw Error("it flooded its output, with over {} bytes before {}", kMaxEngineReplyBytes,
                  reply);
    }
    if (!process_.has_closed_output()) since_open.lap();
    if (since_open.seconds() > kSecondsToDie) throw Error("it closed its output before {}", reply);
    if (clock.seconds() > seconds) {
      throw Error("it hung: there was no {} within {}", reply, duration_text(seconds));
    }
  }
}

// An engine that went on with other options or rules than were asked for would spoil a match.
void UgiClient::await_ready(std::string_view after) {
  send("isready");
  await("readyok", settings_.timeout, [&](const std::string& line) {
    if (line.starts_with("info string error")) throw Error("it refused {}", after);
  });
}

void UgiClient::shake_hands() {
  send("ugi");
  std::map<std::string, std::string> spellings;  // YAML keys come in lower case.
  await("ugiok", settings_.timeout, [&](const std::string& line) {
    const Words words = split_words(line);
    if (words.size() >= 3 && words[0] == "id" && (words[1] == "name" || words[1] == "version"))
      info_.id += (info_.id.empty() ? "" : " ") + join({words.begin() + 2, words.end()}, " ");
    if (words.size() < 3 || words[0] != "option" || words[1] != "name") return;
    const std::string name =
        join({words.begin() + 2, std::find(words.begin() + 2, words.end(), "type")}, " ");
    spellings[to_lower(name)] = name;
    for (size_t i = 3; to_lower(name) == "rules" && i + 1 < words.size(); ++i) {
      if (words[i] == "var") info_.rules_choices.push_back(to_lower(words[i + 1]));
    }
  });
  info_.has_rules_option = spellings.contains("rules");
  for (const auto& [name, value] : settings_.options) {
    const auto found = spellings.find(to_lower(name));
    if (found == spellings.end()) throw Error("it has no option {}", in_quotes(name));
    send(fmt::format("setoption name {} value {}", found->second, value));
  }
  await_ready("an option");
}

void UgiClient::begin_game(const Rules& rules) {
  if (const auto value = info_.rules_value(rules)) send("setoption name Rules value " + *value);
  send("uginewgame");
  await_ready("the rules");
}

EngineAnswer UgiClient::best_turn(const AnyGame& game) {
  send(position_command(game, info_));
  await_ready("the position");  // This also passes over anything left from the last turn.
  send(go_command(settings_));
  const bool knows_time = settings_.limits.simulations == 0 && settings_.limits.depth == 0;
  std::optional<float> lead;
  const auto read_lead = [&](const std::string& line) {
    if (const auto found = lead_in(split_words(line))) lead = found;
  };
  const std::string line = await("bestmove", settings_.limits.seconds + settings_.timeout,
                                 read_lead, knows_time ? 0 : settings_.limits.seconds);
  const Words words = split_words(line);
  const std::string_view text = words.size() > 1 ? words[1] : "";
  try {
    if (text.size() > kMaxTurnTextLength) throw Error("it is too long");
    read_written_turn(text);
  } catch (const Error& error) {
    throw Error("it played an unreadable turn {}: {}", in_quotes(text), error.what());
  }
  return {with_place("it played an illegal turn",
                     [&] { return parse_turn(game.rules(), game.position(), text); }),
          lead};
}

void UgiClient::ask_to_quit() {
  send("quit");
  process_.exchange(0);
  process_.close_input();
}

void UgiClient::await_exit(const Stopwatch& clock, double seconds) {
  while (!process_.ending() && clock.seconds() < seconds) process_.exchange(1);
}

}  // namespace gipfel
