#include <set>

#include "experiments/settings_reference.h"
#include "tests/program.h"
#include "tests/release/stored_files.h"

// What was written against release 0.1.0 keeps working.
namespace gipfel {
namespace {

using Names = std::set<std::string>;

// Collects the dotted paths of all keys. The items of a list share one path.
void add_keys(const Json& json, const std::string& path, Names& keys) {
  if (json.is_primitive()) return;
  for (const auto& item : json.items()) {
    const std::string below = path + (json.is_array() ? "[]" : "." + item.key());
    if (json.is_object()) keys.insert(below);
    add_keys(item.value(), below, keys);
  }
}

class Release : public StoredFiles {
 protected:
  Release() : StoredFiles("formats-1") {}

  std::string released(const std::string& name) const { return read_file(release / name, 1 << 20); }

  std::string output_of(const std::vector<std::string>& command) const {
    EXPECT_EQ(wait_for(start_program(command, folder / "log")), 0) << text("log");
    return text("log");
  }

  std::string gipfel(const std::string& arguments, const std::string& input = "") const {
    return shell(fmt::format("{} {}", shell_word(GIPFEL_BIN_DIR "/gipfel"), arguments), input);
  }

  std::string shell(const std::string& command, const std::string& input) const {
    folder.write("input", input);
    return output_of({"/bin/sh", "-c", command + " <input"});
  }

  // The summary's keys, the metrics' keys by event, and the columns of the tables.
  Names keys_of_run(const std::string& name) const {
    Names keys;
    add_keys(parse_json(text(name + "/summary.json"), name), "summary", keys);
    const std::string metrics = text(name + "/metrics.jsonl");
    for (const auto line : split(trim(metrics), '\n')) {
      const Json event = parse_json(line, name);
      add_keys(event, event.at("event").get<std::string>(), keys);
    }
    for (const Path& path : files_in(folder / name, ".csv")) {
      const std::string table = read_file(path, 1 << 20);
      for (const auto column : split(split(table, '\n').front(), ','))
        keys.insert(fmt::format("{}:{}", path.filename().string(), column));
    }
    return keys;
  }

  static void expect_kept(const Names& then, const Names& now, const std::string& place) {
    EXPECT_FALSE(then.empty()) << place;
    for (const std::string& name : then) EXPECT_TRUE(now.contains(name)) << place << ": " << name;
  }

  const Path release = built_tests / "release-0.1.0";
};

TEST_F(Release, EveryConfigIsStillValid) {
  int configs = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(release / "configs")) {
    if (file.path().extension() != ".yaml") continue;
    ++configs;
    Value config = load_yaml_file(file.path());
    // These name other runs.
    config.erase("start_from");
    if (config.find("shards") != nullptr) config.set("shards", Value::scalar("selfplay"));
    EXPECT_EQ(error_of([&] { const Launch launch = make_launch(config); }), "(no error)")
        << file.path();
  }
  EXPECT_EQ(configs, 27);
}

TEST_F(Release, EverySettingIsStillThere) {
  Names now;
  std::string section;
  const std::string page = settings_reference();
  for (const auto line : split(page, '\n')) {
    if (line.starts_with("## ")) section = line.substr(3);
    if (line.starts_with("| `")) now.insert(fmt::format("{}\t{}", section, split(line, '`')[1]));
  }
  const std::string list = released("settings.tsv");
  const auto lines = split(trim(list), '\n');
  expect_kept({lines.begin(), lines.end()}, now, "settings");
}

TEST_F(Release, EveryCommandTakesItsFlags) {
  const std::string list = released("flags.txt");
  for (const auto line : split(trim(list), '\n')) {
    const auto words = split_words(line);
    const std::string help = gipfel(fmt::format("{} --help", words.front()));
    for (const auto flag : std::span(words).subspan(1))
      EXPECT_TRUE(contains(help, std::string(flag))) << words.front();
  }
  EXPECT_TRUE(gipfel("--version").starts_with("gipfel "));
  EXPECT_TRUE(contains(gipfel("run match --threads 1 --out m --set games=2 --set "
                              "'players.0={type: random}' --set players.1.depth=1"),
                       "in 2 games"));
  EXPECT_TRUE(
      contains(gipfel("run configs/handicap.yaml --dry-run --set black=random"), "Roughly"));
  EXPECT_TRUE(contains(
      gipfel("play --classic 1 --colour white --rules basic --seed 1 --record g.txt", "c2\nquit\n"),
      "2. Black plays"));
  EXPECT_TRUE(contains(gipfel("analyse g.txt --game 1 --best 1 --simulations 2 --threads 1 --model "
                              "line.safetensors --rules basic"),
                       "White to move"));
  gipfel("report m match --out both.html");
  EXPECT_TRUE(contains(text("both.html"), "2 runs"));
  gipfel("export line.safetensors --format quantised --out q.safetensors");
  EXPECT_TRUE(contains(gipfel("inspect q.safetensors"), "quantised: true"));
}

TEST_F(Release, TheEngineTakesEveryOptionAtItsDefaultOfThen) {
  const std::string list = released("ugi-options.txt");
  std::string script = "ugi\n";
  for (const auto line : split(trim(list), '\n')) {
    const auto words = split_words(line);
    script += fmt::format("setoption name {} value {}\n", words[2], words[6]);
  }
  const std::string replies = shell(shell_word(GIPFEL_BIN_DIR "/gipfel-engine"),
                                    script + "position startpos moves c2\ngo nodes 10\n");
  for (const auto line : split(trim(list), '\n'))
    EXPECT_TRUE(contains(replies, std::string(line.substr(0, line.find(" default")))));
  EXPECT_FALSE(contains(replies, "error"));
  EXPECT_TRUE(contains(replies, "bestmove"));
}

TEST_F(Release, NewRunsHaveEveryKeyAndColumn) {
  for (const std::string kind :
       {"train", "selfplay", "match", "ladder", "tune", "balance", "sweep"}) {
    run("new-" + kind, text(kind + "/config.yaml"));
    expect_kept(keys_of_run(kind), keys_of_run("new-" + kind), kind);
  }
}

TEST_F(Release, CommandsGiveEveryJsonKey) {
  for (const auto& [name, command] : std::vector<std::pair<std::string, std::string>>{
           {"analyze", "analyze record.txt --simulations 2"},
           {"inspect-model", "inspect line.safetensors"},
           {"inspect-shard", "inspect selfplay/shards/0000000.shard"},
           {"inspect-run", "inspect train"}}) {
    Names then;
    Names now;
    add_keys(parse_json(released("json/" + name + ".json"), name), "", then);
    add_keys(parse_json(gipfel(command + " --json"), command), "", now);
    expect_kept(then, now, command);
  }
}

TEST_F(Release, TheHeaderKeepsEveryDeclaration) {
  const auto declarations = [](const std::string& header) {
    Names found;
    for (const char* start : {"\nGIPFEL_API ", "\nenum ", "\n  char "}) {
      for (size_t at = header.find(start); at != std::string::npos;
           at = header.find(start, at + 1)) {
        const auto words =
            split_words(std::string_view(header).substr(at, header.find(';', at) - at));
        found.insert(join({words.begin(), words.end()}, " "));
      }
    }
    return found;
  };
  expect_kept(declarations(released("include/gipfel.h")),
              declarations(read_file(source_path("frontends/c/gipfel.h"), 1 << 20)), "gipfel.h");
}

TEST_F(Release, ItsExamplesRunWithThePresentLibrary) {
  EXPECT_TRUE(output_of({built_tests / "release_self_play", "basic"})
                  .starts_with("gipfel-record: 1\nrules: basic\n"));
  EXPECT_TRUE(contains(output_of({built_tests / "release_ponder", "c2"}), " wins "));
  if (shell("{ command -v python3 || true; }", "").empty()) GTEST_SKIP() << "there is no Python";
  EXPECT_TRUE(
      contains(output_of({"/usr/bin/env", "python3", release / "examples/notebook.py",
                          built_tests / "../lib/libgipfel.so", "selfplay/shards/0000000.shard"}),
               "policy sums to 1.000"));
}

}  // namespace
}  // namespace gipfel
