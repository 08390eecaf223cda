#pragma once

#include <string>
#include <string_view>

namespace gipfel::html {

// Safe between tags and in quoted attributes.
std::string escaped(std::string_view text);

// An element around markup, and one around plain text. Both are empty if there is no content.
std::string element(std::string_view tag, std::string_view css_class, std::string_view markup);
std::string text_element(std::string_view tag, std::string_view css_class, std::string_view text);

// A titled box of the page; empty if `markup` is.
std::string card(std::string_view title, std::string_view markup, std::string_view note = "");

// The class that sets an element's colour. The palette repeats when it runs out.
std::string colour_class(int index);

}  // namespace gipfel::html
