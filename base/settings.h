#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/numbers.h"
#include "base/value.h"

// A settings struct lists its fields once, in `void declare(Schema&)`. That one declaration gives
// the YAML key, its check, its help, its UGI option, its tunability and its line in the reference.
// The field's initialiser is the default.
namespace gipfel {

struct Range {
  double min;
  double max;
};

class Schema;

// A setting is one declared key, bound to the field that holds its value.
struct Setting {
  enum class Type : uint8_t { kInteger, kReal, kDuration, kFlag, kChoice, kText, kSection, kOther };

  std::string key;
  std::string help;
  Type type = Type::kOther;
  std::string accepts;               // what the key takes, in words, such as `1 to 64`
  Range range{};                     // for a number or a duration
  std::vector<std::string> choices;  // for a choice
  std::shared_ptr<Schema> fields;    // for a section, or each item in a list of sections
  std::function<void(const Value&)> read;
  std::function<Value()> write;
};

// This Error already names its place in the document.
class PlacedError : public Error {
 public:
  PlacedError(const Value& at, const std::string& cause);
};

// Returns the text of a scalar, and throws an Error for a list or a map.
const std::string& scalar_text(const Value& value);

// Writes a value on one line with no quotes. That is valid YAML if it holds only plain words and
// numbers.
std::string plain_text(const Value& value);

// A schema holds the keys of one map. It refers to the declared fields, and must not outlive them.
class Schema {
 public:
  using Text = std::string_view;

  Schema() = default;
  template <typename Fields>
    requires requires(Fields& fields, Schema& schema) { fields.declare(schema); }
  explicit Schema(Fields& fields) {
    fields.declare(*this);
  }

  template <std::integral Number>
  void number(Text key, Number& field, Range range, Text help) {
    add_number(
        key, Setting::Type::kInteger, range, help,
        [&field](const std::string& text) { field = static_cast<Number>(parse_integer(text)); },
        [&field] { return std::to_string(field); });
  }

  template <std::floating_point Number>
  void number(Text key, Number& field, Range range, Text help) {
    add_number(
        key, Setting::Type::kReal, range, help,
        [&field](const std::string& text) { field = static_cast<Number>(parse_real(text)); },
        [&field] { return real_text(field); });
  }

  void duration(Text key, double& seconds, Range range, Text help);
  void flag(Text key, bool& field, Text help);
  void text(Text key, std::string& field, Text help);
  // Declares a list of texts. A single text may stand for a list of one.
  void texts(Text key, std::vector<std::string>& field, Text help);

  // Declares a map that is kept as it was written.
  void map(Text key, Value& field, Text help);

  // `names` are in the order of the enumerators.
  template <typename Enum>
  void choice(Text key, Enum& field, std::vector<std::string> names, Text help) {
    add_choice(
        key, std::move(names), help, [&field](size_t index) { field = static_cast<Enum>(index); },
        [&field] { return static_cast<size_t>(field); });
  }

  template <typename Fields>
  void section(Text key, Fields& fields, Text help) {
    add_section(key, Schema(fields), help);
  }

  template <typename Fields>
  void sections(Text key, std::vector<Fields>& list, Text help) {
    const auto example = std::make_shared<Fields>();
    Setting& setting = custom(
        key, "a list", help,
        [&list](const Value& value) {
          if (!value.is_list()) throw Error("expected a list");
          list.assign(value.items.size(), Fields());
          for (size_t i = 0; i < list.size(); ++i) Schema(list[i]).read(value.items[i]);
        },
        [&list, example] {  // The example is held here for as long as `fields` refers to it.
          Value value = Value::list();
          for (Fields& item : list) value.items.push_back(Schema(item).write());
          return value;
        });
    setting.fields = std::make_shared<Schema>(*example);
  }

  Setting& custom(Text key, Text accepts, Text help, std::function<void(const Value&)> read,
                  std::function<Value()> write);

  // Adds a rule that spans several keys. The rule runs after they are read, and may throw an Error.
  void check(std::function<void()> rule) { checks_.push_back(std::move(rule)); }
  // Lets a lone scalar stand for the map that holds it under `key`.
  void shorthand(Text key) { shorthand_ = key; }
  // Keeps the keys that `applies` turns down out of write(), and refuses them in read().
  void restrict(std::function<bool(const std::string&)> applies, std::function<std::string()> to);

  // Sets the fields that `map` names. Throws a PlacedError.
  void read(const Value& map) const;
  Value write() const;

  const std::vector<Setting>& settings() const { return settings_; }
  // Returns the setting at a dotted path. If there is none, the Error names the nearest key.
  const Setting& at(Text path) const;

 private:
  using Assign = std::function<void(const std::string&)>;
  void add_number(Text key, Setting::Type type, Range range, Text help, Assign assign,
                  std::function<std::string()> show);
  void add_choice(Text key, std::vector<std::string> names, Text help,
                  std::function<void(size_t)> assign, std::function<size_t()> index);
  void add_section(Text key, Schema fields, Text help);
  void collect_paths(const std::string& prefix, std::vector<std::string>& paths) const;
  std::string unknown_key_message(Text key) const;

  std::vector<Setting> settings_;
  std::vector<std::function<void()>> checks_;
  std::string shorthand_;
  std::function<bool(const std::string&)> applies_;
  std::function<std::string()> restricted_to_;
};

// Keeps a copy of the fields, and writes them when it is called, as a map that holds them at `key`.
template <typename Fields>
std::function<Value()> settings_writer(const std::string& key, Fields fields) {
  return [key, fields = std::move(fields)]() mutable {
    Value map = Value::map();
    map.set(key, Schema(fields).write());
    return map;
  };
}

}  // namespace gipfel
