#pragma once

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <sstream>
#include <thread>
#include <utility>

#include "base/text.h"
#include "frontends/engine/engine.h"
#include "tests/small_models.h"
#include "tests/support.h"

namespace gipfel {

using Lines = std::vector<std::string>;

// Returns a small model that claims to have learned the Standard rules.
inline const Path& small_model_file() {
  static const TempFolder folder;
  static const Path path = [] {
    Model model = lively_model(kSmallLine);
    model.rules = {"standard"};
    save_model(folder / "a small model.safetensors", model);
    return folder / "a small model.safetensors";
  }();
  return path;
}

// Returns what the engine writes when all of its input is there at once.
inline Lines replies_to(const std::string& script, const EngineModels& models = {}) {
  std::istringstream input(script);
  std::ostringstream output;
  run_engine(models, input, output);
  const std::string text = output.str();
  const auto lines = split(text, '\n');
  return {lines.begin(), lines.end() - 1};
}

inline Lines starting_with(Lines lines, const std::string& start) {
  std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(start); });
  return lines;
}

// A channel is a pipe between two threads.
class Channel : public std::streambuf {
 public:
  void close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }

 protected:
  std::streamsize xsputn(const char* bytes, std::streamsize size) override {
    const std::lock_guard lock(mutex_);
    written_.append(bytes, size);
    changed_.notify_all();
    return size;
  }

  int_type underflow() override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closed_ || !written_.empty(); });
    reading_ = std::exchange(written_, {});
    setg(reading_.data(), reading_.data(), reading_.data() + reading_.size());
    return reading_.empty() ? traits_type::eof() : traits_type::to_int_type(reading_.front());
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string written_;
  std::string reading_;
  bool is_closed_ = false;
};

// This engine keeps running between lines, as it does under a runner.
class Conversation {
 public:
  explicit Conversation(const EngineModels& models)
      : thread_([this, models] {
          std::istream input(&requests_);
          std::ostream output(&replies_);
          run_engine(models, input, output);
          replies_.close();
        }) {}
  ~Conversation() {
    send("stop");
    requests_.close();
  }

  void send(const std::string& line) { std::ostream(&requests_) << line + '\n'; }

  // Returns the lines up to and including the first that begins with `start`.
  Lines until(const std::string& start) {
    std::istream replies(&replies_);
    Lines lines;
    for (std::string line; std::getline(replies, line);) {
      lines.push_back(line);
      if (line.starts_with(start)) break;
    }
    return lines;
  }

 private:
  Channel requests_;
  Channel replies_;
  std::jthread thread_;
};

}  // namespace gipfel
