#pragma once

#include <string>

#include "config/value.hpp"
#include "radio/format/format.hpp"

namespace mirobridge::config {

/// Reads the language of docs/reference/radio-formats.md. `name` is used unless the document has its own.
radio::Format read_radio_format(const Value& document, const std::string& name);

/// A preset's name, the path of a format file, or a format written out in place.
radio::Format radio_format_named_by(const Value& value);

/// A preset or a file, as named on the command line.
radio::Format load_radio_format(const std::string& name_or_path);

}  // namespace mirobridge::config
