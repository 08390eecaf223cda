#pragma once

#include <map>

#include "base/files.h"
#include "base/json.h"

namespace gipfel {

// Tells one build of an outside engine from another, by the name that it gives and the checksums of
// the files that it is started with.
class EngineFingerprint {
 public:
  EngineFingerprint() = default;
  EngineFingerprint(std::string id, const Path& program);

  // Adds the file that an argument or an option's value names, if it names one.
  void add_input(std::string_view text);

  // Takes over from the engine that a run has played so far. Returns what has changed, if anything.
  std::optional<std::string> follow(const EngineFingerprint& earlier);

  friend void to_json(Json& json, const EngineFingerprint& fingerprint);
  friend void from_json(const Json& json, EngineFingerprint& fingerprint);

 private:
  struct Input {
    uint32_t checksum = 0;
    std::filesystem::file_time_type written;
  };

  std::string id_;
  uint32_t program_ = 0;
  std::map<std::string, Input> inputs_;  // by path
};

}  // namespace gipfel
