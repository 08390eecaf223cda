#include "harness/report/html/markup.h"

#include <fmt/format.h>

#include "harness/report/html/style.h"

namespace gipfel::html {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    switch (letter) {
      case '&':
        safe += "&amp;";
        break;
      case '<':
        safe += "&lt;";
        break;
      case '>':
        safe += "&gt;";
        break;
      case '"':
        safe += "&quot;";
        break;
      case '\'':
        safe += "&#39;";
        break;
      default:
        safe += letter;
    }
  }
  return safe;
}

std::string element(std::string_view tag, std::string_view css_class, std::string_view markup) {
  if (markup.empty()) return "";
  if (css_class.empty()) return fmt::format("<{0}>{1}</{0}>\n", tag, markup);
  return fmt::format("<{0} class='{1}'>{2}</{0}>\n", tag, css_class, markup);
}

std::string text_element(std::string_view tag, std::string_view css_class, std::string_view text) {
  return element(tag, css_class, escaped(text));
}

std::string card(std::string_view title, std::string_view markup, std::string_view note) {
  if (markup.empty()) return "";
  return element("section", "",
                 text_element("h2", "", title).append(markup) + text_element("p", "note", note));
}

std::string colour_class(int index) {
  return fmt::format("c{}", static_cast<unsigned>(index) % kPaletteSize);
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain =
        (byte < 128 && std::isalnum(byte) != 0) || kept.find(letter) != std::string_view::npos;
    encoded += is_plain ? std::string{letter} : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

}  // namespace gipfel::html
