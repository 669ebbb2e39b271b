#pragma once

#include <string>
#include <vector>

#include "config/value.hpp"
#include "radio/format/spelling.hpp"

namespace mirobridge::config {

/// A binary type such as `int16le`, or `decimal` or `hex`.
radio::Spelling read_number_type(const Value& type);

/// How a field of a radio format is written: its `as`, which is `uint8` by default, and the options of text.
radio::Spelling read_spelling(const Value& field);

/// The keys that `read_spelling` reads from this field.
std::vector<std::string> spelling_keys(const Value& field);

/// One byte, or a list of them.
radio::Bytes read_bytes(const Value& value);
radio::Bytes read_text_bytes(const Value& value);

}  // namespace mirobridge::config
