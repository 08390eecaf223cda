#pragma once

#include <string>
#include <string_view>

namespace gipfel::html {

// Returns text that is safe between tags and in quoted attributes.
std::string escaped(std::string_view text);

// These wrap markup, or plain text, in an element. Both return nothing if there is no content.
std::string element(std::string_view tag, std::string_view css_class, std::string_view markup);
std::string text_element(std::string_view tag, std::string_view css_class, std::string_view text);

// Returns a titled box of the page, or nothing if `markup` is empty.
std::string card(std::string_view title, std::string_view markup, std::string_view note = "");

// Returns the class that sets an element's colour. The palette repeats when it runs out.
std::string colour_class(int index);

// Escapes text for a URL. Letters, digits and the marks in `kept` stay as they are.
std::string percent_encoded(std::string_view text, std::string_view kept);

}  // namespace gipfel::html
