#include "base/text.h"

#include <iconv.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>

#include "base/error.h"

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
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < 32 || byte == 127; }, '?');
  return shown;
}

std::string in_quotes(std::string_view text) {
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
  std::string nearest;
  size_t fewest = std::numeric_limits<size_t>::max();
  for (const std::string& candidate : candidates) {
    const size_t edits = edit_distance(word.substr(0, 100), candidate);
    if (edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string TextDecoder::decode(std::string_view bytes) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  pending_ += bytes;
  if (!has_begun_) {
    if (kUtf8Mark.starts_with(pending_) || pending_ == "\xFE" || pending_ == "\xFF") return {};
    has_begun_ = true;
    if (pending_.starts_with(kUtf8Mark)) pending_.erase(0, kUtf8Mark.size());
    if (pending_.starts_with("\xFF\xFE") || pending_.starts_with("\xFE\xFF")) {
      const iconv_t opened = iconv_open("UTF-8", "UTF-16");
      if (reinterpret_cast<intptr_t>(opened) == -1) throw Error("this system cannot read UTF-16");
      utf16_.reset(opened, iconv_close);
    }
  }
  if (!utf16_) return std::exchange(pending_, {});
  std::string text(2 * pending_.size(), '\0');
  char* from = pending_.data();
  char* to = text.data();
  size_t left = pending_.size();
  size_t room = text.size();
  // It stops before a character that is not yet whole, or at half of one, which is passed over.
  while (iconv(utf16_.get(), &from, &left, &to, &room) == SIZE_MAX && errno == EILSEQ) {
    from += 2;
    left -= 2;
  }
  pending_.erase(0, pending_.size() - left);
  text.resize(text.size() - room);
  return text;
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
