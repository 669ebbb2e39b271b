#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "tools/app/recording/mcap.hpp"
#include "tools/os/file_descriptor.hpp"

namespace mirobridge::recording::mcap {

/// Bytes that are not what they claim to be. The message says what is wrong, and not in which file.
class Damage : public Error {
public:
    using Error::Error;
};

/// Reads an MCAP file that nobody vouches for, a chunk at a time. It keeps the chunks' places from the summary, or
/// finds them by skipping through the file if that is missing or damaged.
class Reader {
public:
    /// Channels with higher ids are not ours, and are ignored.
    static constexpr std::size_t most_channels = 64;

    struct Chunk {
        std::uint64_t offset = 0;
        Time start = 0;
        Time end = 0;
        std::bitset<most_channels> channels;  ///< that it may hold
    };

    struct Message {
        ChannelId channel = 0;
        Time time = 0;
        std::string_view data;
    };

    /// Throws an `Error` if it cannot be opened or is not MCAP, and `Damage` if what precedes its chunks is damaged.
    explicit Reader(const std::string& path);

    /// False for one that was cut short, or is still being written.
    bool has_summary() const { return has_summary_; }
    const std::vector<Chunk>& chunks() const { return chunks_; }
    std::optional<ChannelId> channel(std::string_view topic) const;
    /// Of those that come before the first chunk. Null if there is none of that name.
    const Metadata* metadata(const std::string& name) const;
    const std::string* attachment(const std::string& name) const;

    /// In the order of writing, and valid until the next call. Throws `Damage`.
    const std::vector<Message>& messages_in(const Chunk& chunk);

private:
    struct Record {
        Op op{};
        std::uint64_t offset = 0;
        std::uint64_t length = 0;  ///< of its content

        std::uint64_t end() const { return offset + record_prefix + length; }
    };

    std::string bytes_at(std::uint64_t offset, std::uint64_t count) const;
    /// Nothing unless a whole one is there.
    std::optional<Record> record_at(std::uint64_t offset) const;
    std::string content_of(const Record& record, std::uint64_t most) const;
    /// Returns where the chunks begin.
    std::uint64_t read_head();
    void read_channel(const Record& record);
    void read_metadata(const Record& record);
    void read_attachment(const Record& record);
    bool read_summary();
    void read_chunk_index(const Record& record);
    void find_chunks(std::uint64_t offset);
    void add_chunk(const Chunk& chunk);
    void unpack(const Chunk& chunk);

    os::FileDescriptor file_;
    std::uint64_t size_ = 0;
    bool has_summary_ = false;
    std::map<std::string, ChannelId, std::less<>> channels_;
    std::map<std::string, Metadata> metadata_;
    std::map<std::string, std::string> attachments_;
    std::vector<Chunk> chunks_;

    std::optional<std::uint64_t> unpacked_offset_;
    std::string unpacked_;
    std::vector<Message> messages_;
};

}  // namespace mirobridge::recording::mcap
