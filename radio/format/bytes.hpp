#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace mirobridge::radio {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline void append(Bytes& bytes, ByteView more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
}

}  // namespace mirobridge::radio
