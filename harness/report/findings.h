#pragma once

#include <map>
#include <memory>

#include "arena/player_settings.h"
#include "base/json_fields.h"

namespace gipfel {

class Report;

// What a run has found so far. Its summary, CSV files and report all come from this.
class Findings {
 public:
  virtual ~Findings() = default;

  // write() and read() convert to and from the summary's `result` and `timing`.
  virtual std::pair<Json, Json> write() const = 0;
  virtual void read(const Json& result, const Json& timing) = 0;
  // Returns the text of each further file, by its name in the run folder.
  virtual std::map<std::string, std::string> files() const { return {}; }
  virtual void draw(Report& report) const = 0;

  void describe(const std::vector<PlayerSettings>& players) {
    const auto texts = distinct_descriptions(players);
    for (size_t i = 0; const std::string& label : distinct_labels(players))
      descriptions[label] = texts[i++];
  }
  std::string description(const std::string& label) const {
    return descriptions.contains(label) ? descriptions.at(label) : label;
  }

  std::string answer;                               // in a sentence
  std::string advice;                               // what to do next, for the terminal
  std::map<std::string, std::string> paths;         // within the run folder
  std::map<std::string, std::string> descriptions;  // of players, by their labels
  double seconds = 0;                               // If it is left at 0, it is the run's time.
};

struct NoTiming {};
inline void to_json(Json& json, NoTiming /*none*/) { json = Json::object(); }
inline void from_json(const Json& /*json*/, NoTiming& /*none*/) {}

template <typename Result, typename Timing = NoTiming>
struct FindingsOf : Findings {
  std::pair<Json, Json> write() const override { return {Json(result), Json(timing)}; }
  void read(const Json& stored_result, const Json& stored_timing) override {
    stored_result.get_to(result);
    stored_timing.get_to(timing);
  }

  Result result;  // with no times and no paths, so that runs can be compared
  Timing timing;
};

}  // namespace gipfel
