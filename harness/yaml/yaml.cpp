#include "harness/yaml/yaml.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "base/settings.h"
#include "base/text.h"

namespace gipfel {
namespace {

// YAML's key for a map's own value. It holds the shorthand that an override has added keys to.
constexpr auto kShorthandKey = "=";

class Converter {
 public:
  Converter(const std::string& source, bool with_lines)
      : source_(source), with_lines_(with_lines) {}

  std::string place(const YAML::Mark& mark) const {
    return with_lines_ && !mark.is_null() ? fmt::format("{}:{}", source_, mark.line + 1) : source_;
  }

  Value convert(const YAML::Node& node, int depth) {
    Value value;
    value.place = place(node.Mark());
    if (depth > kMaxValueDepth)
      throw Error("{}: it nests deeper than {} levels", value.place, kMaxValueDepth);
    if (node.IsScalar()) bytes_ += node.Scalar().size();
    if (++nodes_ > kMaxYamlNodes || bytes_ > kMaxYamlBytes) {
      throw Error("{}: with aliases expanded, it has more than {} values or {} bytes", value.place,
                  kMaxYamlNodes, kMaxYamlBytes);
    }
    if (node.IsScalar()) {
      value.shape = Value::Shape::kScalar;
      value.text = node.Scalar();
    } else if (node.IsSequence()) {
      value.shape = Value::Shape::kList;
      for (const auto& item : node) value.items.push_back(convert(item, depth + 1));
    } else if (node.IsMap()) {
      value.shape = Value::Shape::kMap;
      convert_entries(node, depth, value);
    }
    return value;
  }

 private:
  void convert_entries(const YAML::Node& node, int depth, Value& map) {
    std::set<std::string> keys;
    Value merged;
    for (const auto& entry : node) {
      const Value key = convert(entry.first, depth + 1);
      if (!key.is_scalar()) throw Error("{}: a key must be a word", key.place);
      Value item = convert(entry.second, depth + 1);
      item.key = to_lower(key.text);
      item.place = key.place;
      if (!keys.insert(item.key).second) throw PlacedError(item, "the key is repeated");
      if (item.key == "<<" && item.is_map()) {
        merged = std::move(item);
      } else if (item.key == kShorthandKey && item.is_scalar()) {
        map.text = item.text;
      } else {
        map.items.push_back(std::move(item));
      }
    }
    for (Value& item : merged.items) {
      if (!keys.contains(item.key)) map.items.push_back(std::move(item));
    }
  }

  const std::string& source_;
  bool with_lines_;
  int nodes_ = 0;
  size_t bytes_ = 0;
};

// At a stray comma, yaml-cpp finds one empty document after another, until the memory is full.
class StallDetector : public YAML::EventHandler {
 public:
  static void check(std::string_view text) {
    std::istringstream input{std::string(text)};
    YAML::Parser parser(input);
    StallDetector detector;
    while (parser.HandleNextDocument(detector)) {
    }
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(last_start_, mark.pos) == mark.pos)
      throw YAML::ParserException(mark, "a stray mark");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t,
                const std::string&) override {}
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}

 private:
  int last_start_ = -1;
};

class FileLoader {
 public:
  Value load(const Path& path) {
    Value document = parse_yaml(read_text_file(path, kMaxYamlBytes) + '\n', path.string());
    if (!document.is_map()) {
      throw Error("{}:1: expected lines of 'key: value', such as 'kind: train'", path.string());
    }
    resolve_extends(document, path.parent_path());
    return document;
  }

 private:
  void resolve_extends(Value& value, const Path& folder) {
    for (Value& item : value.items) resolve_extends(item, folder);
    const Value* const parent = value.find("extends");
    if (parent == nullptr) return;
    if (!parent->is_scalar()) throw PlacedError(*parent, "expected the name of one file");
    if (++extended_ > kMaxExtends) {
      throw PlacedError(
          *parent,
          fmt::format("the files extend each other in a loop, or more than {} times", kMaxExtends));
    }
    const Path path = (folder / parent->text).lexically_normal();
    std::error_code ignored;
    if (!is_regular_file(path, ignored)) {
      throw PlacedError(*parent, "there is no file " + printable(path.string()));
    }
    Value base = load(path);
    base.key = value.key;
    value.erase("extends");
    overlay(base, value);
    value = std::move(base);
  }

  int extended_ = 0;
};

// yaml-cpp's own messages do not name the two causes that cannot be seen in an editor.
std::string syntax_cause(std::string_view text, const YAML::Exception& error) {
  const auto lines = split(text, '\n');
  const size_t last = std::min<size_t>(std::max(error.mark.line, 0), lines.size() - 1);
  for (size_t number = last == 0 ? 0 : last - 1; number <= last; ++number) {
    const std::string_view line = lines[number];
    if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
      return fmt::format("line {} is indented with a tab; use spaces", number + 1);
    }
    if (line.find("\u00A0") != std::string_view::npos) {
      return fmt::format("line {} has a no-break space; use a plain one", number + 1);
    }
  }
  return fmt::format("{}, in {}", printable(error.msg), in_quotes(lines[last]));
}

void emit(YAML::Emitter& out, const Value& value, bool flow) {
  if (value.is_map()) {
    if (flow || value.items.empty()) out << YAML::Flow;
    out << YAML::BeginMap;
    if (!value.text.empty()) out << YAML::Key << kShorthandKey << YAML::Value << value.text;
    for (const Value& item : value.items) {
      out << YAML::Key << item.key << YAML::Value;
      emit(out, item, flow);
    }
    out << YAML::EndMap;
  } else if (value.is_list()) {
    if (flow || std::ranges::all_of(value.items, &Value::is_scalar)) out << YAML::Flow;
    out << YAML::BeginSeq;
    for (const Value& item : value.items) emit(out, item, flow);
    out << YAML::EndSeq;
  } else if (value.is_scalar()) {
    out << value.text;
  } else {
    out << YAML::Null;
  }
}

}  // namespace

Value parse_yaml(std::string_view text, const std::string& source) {
  if (text.size() > kMaxYamlBytes + 1)
    throw Error("{}: it is longer than {} bytes", source, kMaxYamlBytes);
  Converter converter(source, text.find('\n') != std::string_view::npos);
  try {
    StallDetector::check(text);
    std::vector<Value> documents;
    for (const YAML::Node& node : YAML::LoadAll(std::string(text))) {
      if (!node.IsNull()) documents.push_back(converter.convert(node, 0));
    }
    if (documents.size() > 1)
      throw Error("{}: a second YAML document starts here", documents[1].place);
    if (documents.empty()) documents.emplace_back().place = source;
    return documents.front();
  } catch (const YAML::Exception& error) {
    const bool too_deep = error.msg == "bad file";  // how yaml-cpp reports its own depth limit
    throw Error("{}: {}", converter.place(error.mark),
                too_deep ? fmt::format("it nests deeper than {} levels", kMaxValueDepth)
                         : "this is not valid YAML: " + syntax_cause(text, error));
  }
}

Value load_yaml_file(const Path& path) { return FileLoader().load(path); }

void apply_assignment(Value& document, std::string_view assignment) {
  const std::string source = "--set " + in_quotes(assignment);
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    throw Error("{}: expected key=value, as in budget.time=10m", source);
  }
  assign(document, to_lower(trim(assignment.substr(0, equals))),
         parse_yaml(assignment.substr(equals + 1), source));
}

std::string yaml_text(const Value& value, YamlStyle style) {
  YAML::Emitter out;
  emit(out, value, style == YamlStyle::kOneLine);
  return fmt::format("{}{}", out.c_str(), style == YamlStyle::kBlock ? "\n" : "");
}

}  // namespace gipfel
