#pragma once

#include <memory>
#include <vector>

#include "tools/app/recording/mcap.hpp"
#include "tools/os/file_descriptor.hpp"

struct ZSTD_CCtx_s;

namespace mirobridge::recording::mcap {

/// Writes an indexed MCAP file with zstd chunks. It only ever appends, so the file can be read while it grows, and
/// after a write that fails it still ends with a whole record.
class Writer {
public:
    /// Throws an `Error` if the file cannot be made. `library` says who wrote it.
    Writer(std::string path, std::string_view library);

    // These come before the first message.
    void add_metadata(std::string_view name, const Metadata& entries);
    void add_attachment(std::string_view name, std::string_view media_type, Time time, std::string_view data);
    /// For protobuf messages of the type `schema`, which the descriptor set `descriptors` defines.
    ChannelId add_channel(std::string_view topic, const std::string& schema, std::string_view descriptors);

    /// Adds to the open chunk. Times never go back.
    void add_message(ChannelId channel, Time time, std::string_view data);
    /// Writes the open chunk and its indexes. If that fails it throws an `Error`; the chunk is lost, but later ones
    /// may be written.
    void flush();
    /// Waits until what was flushed is on the disk, where it survives a power failure. Throws an `Error` if that fails.
    void sync();
    /// Flushes, and writes the summary. Throws an `Error` if that fails.
    void finish();

    const std::string& path() const { return path_; }
    std::size_t open_chunk_size() const { return chunk_.size(); }
    /// Without the open chunk.
    std::uint64_t size_when_finished() const;

private:
    struct Tally {
        std::string index;  ///< of its messages in the open chunk
        std::uint32_t sequence = 0;
        std::uint64_t written = 0;
    };

    void write(std::string_view bytes);
    void write_chunk();
    std::string statistics() const;

    std::string path_;
    os::FileDescriptor file_;
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> compressor_;
    std::uint64_t size_ = 0;
    std::uint32_t crc_ = 0;

    std::string head_;  ///< all that comes before the first chunk, until it is written
    std::string chunk_;
    Time chunk_start_ = 0;
    Time chunk_end_ = 0;

    std::map<std::string, std::uint16_t> schemas_;
    std::vector<Tally> channels_;
    std::map<Op, std::string> summary_;  ///< its records, by kind
    std::map<Op, std::uint32_t> counts_;
    Time start_ = 0;
    Time end_ = 0;
};

}  // namespace mirobridge::recording::mcap
