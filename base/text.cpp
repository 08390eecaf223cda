#include "base/text.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>
#include <cstdint>
#include <numeric>
#include <utility>

namespace gipfel {
namespace {

constexpr std::string_view kSpace = " \t\r\n\f\v";

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(kSpace)));
  }
  return words;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) joined += separator;
    joined += parts[i];
  }
  return joined;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (auto next = text.begin(); next != text.end();) {
    const auto first = next;
    const auto code = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    if (boost::locale::utf::is_valid_codepoint(code) && code >= 32 && (code < 127 || code >= 160)) {
      shown.append(first, next);
    } else {
      shown += '?';
      next = first + 1;
    }
  }
  return shown;
}

bool is_binary(std::string_view text) {
  // White space and the escape that starts a colour code are at home in text.
  const auto is_control = [](unsigned char byte) {
    return byte < '\t' || (byte > '\r' && byte < ' ' && byte != '\x1B');
  };
  return std::ranges::count_if(text.substr(0, 1024), is_control) > 3;
}

std::string in_quotes(std::string_view text) {
  if (is_binary(text)) return "binary data";
  size_t length = std::min<size_t>(text.size(), 80);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown = "'";
  return shown.append(printable(text.substr(0, length)))
      .append(length < text.size() ? "...'" : "'");
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("_-./=+:,").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
  const auto edits = [&](const std::string& to) { return edit_distance(word.substr(0, 100), to); };
  return candidates.empty() ? "" : std::ranges::min(candidates, {}, edits);
}

std::string TextDecoder::decode(std::string_view bytes) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  pending_ += bytes;
  if (!has_begun_) {
    if (kUtf8Mark.starts_with(pending_) || pending_ == "\xFE" || pending_ == "\xFF") return {};
    has_begun_ = true;
    if (pending_.starts_with(kUtf8Mark)) pending_.erase(0, kUtf8Mark.size());
    if (pending_.starts_with("\xFF\xFE")) utf16_ = std::endian::little;
    if (pending_.starts_with("\xFE\xFF")) utf16_ = std::endian::big;
    if (utf16_) pending_.erase(0, 2);
  }
  if (!utf16_) return std::exchange(pending_, {});
  using Utf16 = boost::locale::utf::utf_traits<char16_t>;
  const size_t high = utf16_ == std::endian::little ? 1 : 0;
  std::u16string units;
  const auto ends_in_half = [&] {
    return !units.empty() && Utf16::is_first_surrogate(units.back());
  };
  for (size_t i = 0; i + 1 < pending_.size(); i += 2) {
    const auto unit = static_cast<char16_t>(static_cast<uint8_t>(pending_[i + high]) << 8 |
                                            static_cast<uint8_t>(pending_[i + 1 - high]));
    // The lead surrogate waits for its pair.
    if (ends_in_half() && Utf16::is_lead(unit)) units.pop_back();
    units += unit;
  }
  // A character that is not yet whole waits for its rest.
  pending_.erase(0, pending_.size() - pending_.size() % 2 - (ends_in_half() ? 2 : 0));
  return boost::locale::conv::utf_to_utf<char>(units);
}

std::string normalise_text(std::string_view bytes) {
  const std::string decoded = TextDecoder().decode(bytes);
  std::string text;
  text.reserve(decoded.size());
  for (size_t i = 0; i < decoded.size(); ++i) {
    if (decoded[i] != '\r' || decoded[i + 1] != '\n')
      text += decoded[i] == '\r' ? '\n' : decoded[i];
  }
  return text;
}

}  // namespace gipfel
