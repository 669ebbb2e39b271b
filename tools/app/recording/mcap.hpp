#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

// What the writer and the reader of the MCAP container share. The format is specified at https://mcap.dev/spec.
// Its own C++ library is not in Debian.
namespace mirobridge::recording::mcap {

inline constexpr std::string_view magic{"\x89MCAP0\r\n"};

enum class Op : std::uint8_t {
    header = 1,
    footer,
    schema,
    channel,
    message,
    chunk,
    message_index,
    chunk_index,
    attachment,
    attachment_index,
    statistics,
    metadata,
    metadata_index,
    summary_offset,
    data_end,
};

/// An opcode and a length.
inline constexpr std::size_t record_prefix = 9;
inline constexpr std::size_t footer_content = 20;

using Time = std::uint64_t;  ///< ns since 1970
using ChannelId = std::uint16_t;
using Metadata = std::map<std::string, std::string>;

/// CRC-32, carried on from `so_far`.
std::uint32_t crc(std::string_view bytes, std::uint32_t so_far = 0);

}  // namespace mirobridge::recording::mcap
