#pragma once

#include <array>
#include <memory>
#include <tuple>

#include "base/settings.h"
#include "search/searcher.h"

namespace gipfel {

// A searcher's settings struct is all that the rest of the program sees of its folder.
template <typename T>
concept SearcherSettings = std::regular<T> && requires(T settings, Schema& schema) {
  { T::kInfo } -> std::convertible_to<SearcherInfo>;
  settings.declare(schema);
  { std::as_const(settings).make_searcher() } -> std::same_as<std::unique_ptr<Searcher>>;
};

// Holds the settings of each searcher, and makes a searcher from its index in the list.
template <SearcherSettings... Settings>
class SearcherTable {
 public:
  static constexpr std::array<SearcherInfo, sizeof...(Settings)> kInfo{Settings::kInfo...};

  // Returns the number of searchers if none has that name.
  static constexpr size_t index_of(std::string_view name) {
    return std::ranges::find(kInfo, name, &SearcherInfo::name) - kInfo.begin();
  }
  static std::vector<std::string> names() { return {std::string(Settings::kInfo.name)...}; }

  std::unique_ptr<Searcher> make(size_t index) const {
    std::unique_ptr<Searcher> made;
    for_each(settings_, [&](const auto& each) {
      if (each.kInfo.name == kInfo.at(index).name) made = each.make_searcher();
    });
    return made;
  }

  template <typename Wanted>
  const Wanted& get() const {
    return std::get<Wanted>(settings_);
  }
  template <typename Wanted>
  Wanted& get() {
    return std::get<Wanted>(settings_);
  }

  // Declares all searchers' keys side by side, as options of the engine and the library.
  void declare(Schema& schema) {
    for_each(settings_, [&](auto& each) { each.declare(schema); });
  }
  // Declares a section for each searcher that has settings, as in a player's YAML.
  void declare_sections(Schema& schema) {
    for_each(settings_, [&](auto& each) {
      const SearcherInfo& info = each.kInfo;
      if (!info.settings_key.empty()) schema.section(info.settings_key, each, info.settings_help);
    });
  }

  bool operator==(const SearcherTable&) const = default;

 private:
  static void for_each(auto& tuple, const auto& work) {
    std::apply([&](auto&... each) { (work(each), ...); }, tuple);
  }

  std::tuple<Settings...> settings_;
};

}  // namespace gipfel
