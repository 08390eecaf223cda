#include "tests/fuzz/targets.h"

#include <zstd.h>

#include <sstream>

#include "base/bytes.h"
#include "base/checksum.h"
#include "core/records/boardspace.h"
#include "core/records/gf1.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "experiments/kinds.h"
#include "frontends/engine/engine.h"
#include "harness/yaml/yaml.h"
#include "models/model.h"
#include "selfplay/shard.h"
#include "tests/gf1_text.h"
#include "tests/random_games.h"

namespace gipfel {
namespace {

using Texts = std::vector<std::string>;

// Not an Error, so that it counts as a crash.
void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

const std::vector<AnyGame>& some_games() {
  static const std::vector<AnyGame> games = [] {
    std::vector<AnyGame> played;
    for (const char* text :
         {"basic", "standard", "tournament", "standard row_length=3 captures_to_win=9", "ultimate",
          "standard potentials.dvonn=6 potentials.punct=6", "basic potentials.tamsk=6"}) {
      const Rules rules = parse_rules(text);
      const uint64_t seed = played.size();
      AnyGame& game =
          played.emplace_back(rules.has_potentials() ? AnyGame(random_stack_game(rules, seed))
                                                     : AnyGame(random_game(rules, seed)));
      while (game.length() > 40) game.undo();
    }
    return played;
  }();
  return games;
}

// The rules on one line, and a position on the next; and for `turns`, a turn on a third.
Texts position_seeds(bool with_turns) {
  Texts seeds;
  for (const AnyGame& game : some_games()) {
    for (size_t i = 0; i < game.length(); i += game.turn(i).takes() ? 1 : 3) {
      seeds.push_back(fmt::format("{}\n{}\n{}", rules_text(game.rules()),
                                  position_text(game.position(i)),
                                  with_turns ? turn_text(game.position(i), game.turn(i)) : ""));
    }
  }
  seeds.push_back(fmt::format(
      "ultimate\nW.../...../..(wp)B../ww(wt)(wt)(bdwD)../....../...../...B w 5 5 - y2/-\n{}",
      with_turns ? "xe2,e3,e6;+0;d4>Gd5" : ""));
  return seeds;
}

AnyGame game_at(std::string_view input) {
  const auto lines = split(input, '\n');
  const Rules rules = parse_rules(lines[0]);
  return lines.size() > 1 ? AnyGame(rules, parse_stack_position(lines[1], rules)) : AnyGame(rules);
}

void position(std::string_view input) {
  const AnyGame game = game_at(input);
  require(parse_rules(rules_text(game.rules())) == game.rules(), "the rules read back differently");
  require(parse_stack_position(position_text(game.position()), game.rules()) == game.position(),
          "the position reads back differently");
  require(game.legal_turns().empty() || !game.winner(), "a finished game has turns");
}

void turn(std::string_view input) {
  const AnyGame game = game_at(input);
  const StackPosition before = game.position();
  const StackTurn read =
      parse_turn(game.rules(), before, split(input, '\n').back(), ForcedTakes::kMayBeLeftOut);
  require(
      play(before, parse_turn(game.rules(), before, turn_text(before, read))) == play(before, read),
      "the turn reads back differently");
}

void record(std::string_view input) {
  for (const Record& read : parse_records(normalise_text(input))) {
    const std::string text = record_text(read);
    try {
      require(parse_records(text).at(0).game.position() == read.game.position(),
              "the game reads back differently");
    } catch (const Error& error) {
      require(false, error.what());
    }
  }
}

Texts record_seeds() {
  Texts seeds{"My game\n1. c2 / d1-d2 (good) # first\n2. A1-C3 {hm} e9-e7\n",
              position_text(Rules().start()),
              "1. Ge2 ge8\n2. Yc2 tb2\n3. c2 > c4 Ta1-c3\n4. d2 a1-d4\n5. f2 a1-e5 +0 xb2,c3,e5\n"};
  for (const AnyGame& game : some_games())
    seeds.push_back(record_text({game, {{"one", "other"}}, "a note"}));
  return seeds;
}

void sgf(std::string_view input) {
  for (RecordReading& reading : read_boardspace(input)) reading.get();
}

void gf1(std::string_view input) { record(record_text(parse_gf1(input))); }

Texts gf1_seeds() {
  Texts seeds{gf1_text(some_games()[1].as<Gipf>(), "other game")};
  for (size_t i = 0; i < 3; ++i) seeds.push_back(gf1_text(some_games()[i].as<Gipf>()));
  return seeds;
}

Texts sgf_seeds() {
  return {R"((;GM[gipf]SU[Gipf-standard]P0[id "Ann"]P1[id "B\]o"];P0[0 Start P0]
;P0[1 Pick W 0];P0[2 Dropb B 1];P0[3 Pickb B 1];P0[4 Dropb C 1];P0[5 Dropb C 2];P0[6 Done]TM[10]
;P1[7 Slide D 1 D 2];P1[8 Done];P0[9 Resign];P0[10 Done])
(;SU[gipf]RE[won by a]P0[id "a"];P0[0 Start P1];P1[1 Slide D 1 D 2];P1[2 Done];P0[3 WinOnTime]))",
          R"((;SU[gipf-tournament];P0[1 SlideFrom E 1 E 2];P0[2 Done];P1[3 Slide E 9 E 8];P1[4 Done]
;P0[5 Standard];P0[6 Slide E 1 E 2];P0[7 Preserve E 3];P0[8 Remove E 2];P0[9 Done](;P1[10 Edit])))"};
}

// Every line is followed by `stop`, so that no search runs on.
void ugi(std::string_view input) {
  std::string lines;
  for (const char letter : input)
    lines += letter == '\n' || letter == '\r' ? "\nstop\n" : std::string(1, letter);
  std::istringstream in(lines + "\nstop\n");
  std::ostringstream out;
  run_engine({}, in, out);
}

Texts ugi_seeds() {
  return {
      "ugi\nisready\nuginewgame\nquery result\nquit",
      "position startpos moves c2 e9-e7\ngo nodes 10 depth 2",
      fmt::format("position fen {}\ngo perft 1\nquery fen\nquery p1turn\nquery gameover",
                  position_text(some_games()[1].position(9))),
      fmt::format("setoption name Rules value ultimate\nposition fen {}\ngo perft 1\ngo nodes 9",
                  position_text(some_games()[4].position(9))),
      "setoption name Rules value {base: basic, reserve: {black: 13}}",
      "setoption name Player value classic\ngo infinite",
      "setoption name MultiPV value 3\ngo ponder searchmoves c2 d2 nodes 9\nponderhit",
      "setoption name Elo value 900\ngo nodes 9",
      "setoption name Exploration value 1.5\nsetoption name Threads value 2\ngo nodes 200",
      "setoption name Level value 3\nsetoption name MoveOverhead value 1\ngo movetime 5",
      "go p1time 50 p2time 50 p1inc 1 p2inc 1 movetime 5"};
}

void model(std::string_view input) { from_tensor_file(decode_safetensors(input)); }

Texts model_seeds() {
  TensorFile file =
      to_tensor_file(random_model(parse_shape("type=transformer channels=8 layers=1 heads=1"), 1));
  Texts seeds{encode_safetensors(file)};
  file.metadata["network"] = shape_text({});
  file.tensors = {{"patterns.scales", {{1, 1}, {1}}},
                  {"patterns", {{1692}, std::vector<float>(1692), ElementType::kI16}}};
  seeds.push_back(encode_safetensors(file));
  return seeds;
}

// The checksum would stop nearly every input, so it is also tried as what a whole shard unpacks to.
void shard(std::string_view input) {
  std::string packed(ZSTD_compressBound(input.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), input.data(), input.size(), 1));
  std::string whole(kShardMagic);
  put(whole, kShardVersion);
  put(whole, crc32c(packed));
  encode_shard(decode_shard(input.starts_with(kShardMagic) ? std::string(input) : whole + packed));
}

Texts shard_seeds() {
  Texts seeds;
  for (const AnyGame& game : some_games()) {
    PlayedGame played{0, game, {}, {}, {}};
    played.decisions.assign(game.length() - 2, {0.5F, false, {{0, 1}}, 8});
    const std::string whole = encode_shard({&played, 1});
    const std::string packed = whole.substr(kShardMagic.size() + 8);
    std::string plain(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
    ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size());
    seeds.insert(seeds.end(), {whole, plain});
  }
  return seeds;
}

// A last line that starts with `=` is taken for --set.
void settings(std::string_view input) {
  const std::string text = normalise_text(input);
  const size_t assignment = text.rfind("\n=");
  Value document = parse_yaml(text.substr(0, assignment), "fuzz.yaml");
  if (assignment != std::string::npos) apply_assignment(document, text.substr(assignment + 2));
  yaml_text(make_launch(document).resolved());
}

Texts settings_seeds() {
  Texts seeds{
      "kind: match\nplayers: [&a {type: classic, depth: 2}, {<<: *a, name: b}]\nsprt: {elo1: "
      "5}\n=players.0.depth=3",
      "kind: balance\nplayers: [random]\nrules: {base: tournament, gipf_entries: {white: {least: "
      "2}}, first: black}\n"
      "grid: {reserve.black: [18, 19], row_length: [3, 5]}\n",
      "kind: balance\nplayers: [random]\nvariants: [ultimate, {base: basic, potentials: {tamsk: "
      "3}}]\n",
      "kind: ladder\nrules: [basic, {rules: standard, weight: 2}]\ncheckpoint_every: 1m30s\n"};
  for (const Kind& kind : runnable_kinds())
    seeds.push_back(yaml_text(make_launch(parse_yaml("kind: " + kind.name, "")).resolved()));
  return seeds;
}

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
  static const std::vector<FuzzTarget> targets{
      {"positions", position, [] { return position_seeds(false); }},
      {"turns", turn, [] { return position_seeds(true); }},
      {"records", record, record_seeds},
      {"sgf", sgf, sgf_seeds},
      {"gf1", gf1, gf1_seeds},
      {"ugi", ugi, ugi_seeds},
      {"models", model, model_seeds},
      {"shards", shard, shard_seeds},
      {"settings", settings, settings_seeds}};
  return targets;
}

}  // namespace gipfel
