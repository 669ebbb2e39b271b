#include "tools/app/recording/mcap_writer.hpp"

#include <fcntl.h>
#include <zlib.h>
#include <zstd.h>

#include <cerrno>
#include <concepts>
#include <system_error>
#include <utility>

#include "core/error.hpp"

namespace mirobridge::recording::mcap {
namespace {

constexpr int compression_level = 3;
constexpr std::string_view compression = "zstd";
constexpr std::size_t index_entry = 16;

/// Bytes whose length takes eight bytes, where a string's takes four.
struct Long {
    std::string_view bytes;
};

/// Bytes with no length before them.
struct Raw {
    std::string_view bytes;
};

template <std::unsigned_integral Number>
void put(std::string& out, Number number) {
    for (std::size_t byte = 0; byte < sizeof number; ++byte) out.push_back(static_cast<char>(number >> (8 * byte)));
}

void put(std::string& out, Raw raw) {
    out.append(raw.bytes);
}

/// A string, or an array or map whose entries are already serialised.
void put(std::string& out, std::string_view bytes) {
    put(out, static_cast<std::uint32_t>(bytes.size()));
    out.append(bytes);
}

void put(std::string& out, Long data) {
    put(out, std::uint64_t{data.bytes.size()});
    out.append(data.bytes);
}

template <typename... Fields>
std::string serialised(const Fields&... fields) {
    std::string out;
    (put(out, fields), ...);
    return out;
}

template <typename... Fields>
std::string record(Op op, const Fields&... fields) {
    return serialised(static_cast<std::uint8_t>(op), Long{serialised(fields...)});
}

std::uint64_t length_of(std::string_view bytes) {
    return bytes.size();
}

}  // namespace

std::uint32_t crc(std::string_view bytes, std::uint32_t so_far) {
    if (bytes.empty()) return so_far;
    return static_cast<std::uint32_t>(::crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Writer::Writer(std::string path, std::string_view library)
    : path_(std::move(path)),
      file_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666)),
      compressor_(nullptr, ZSTD_freeCCtx) {
    if (file_.number() < 0) throw Error(path_ + ": " + std::generic_category().message(errno));
    compressor_.reset(ZSTD_createCCtx());
    head_ = serialised(Raw{magic}, Raw{record(Op::header, std::string_view(), library)});
}

void Writer::add_metadata(std::string_view name, const Metadata& entries) {
    std::string map;
    for (const auto& [key, value] : entries) map += serialised(key, value);
    const std::string metadata = record(Op::metadata, name, map);
    summary_[Op::metadata_index] += record(Op::metadata_index, length_of(head_), length_of(metadata), name);
    head_ += metadata;
    ++counts_[Op::metadata];
}

void Writer::add_attachment(std::string_view name, std::string_view media_type, Time time, std::string_view data) {
    const std::string content = serialised(time, time, name, media_type, Long{data});
    const std::string attachment = record(Op::attachment, Raw{content}, crc(content));
    summary_[Op::attachment_index] += record(Op::attachment_index, length_of(head_), length_of(attachment), time, time,
                                             length_of(data), name, media_type);
    head_ += attachment;
    ++counts_[Op::attachment];
}

ChannelId Writer::add_channel(std::string_view topic, const std::string& schema, std::string_view descriptors) {
    constexpr std::string_view encoding = "protobuf";
    const auto define = [&](Op op, const std::string& definition) {
        head_ += definition;
        summary_[op] += definition;
    };
    const auto [known, is_new] = schemas_.emplace(schema, static_cast<std::uint16_t>(schemas_.size() + 1));
    if (is_new) define(Op::schema, record(Op::schema, known->second, schema, encoding, descriptors));
    const auto id = static_cast<ChannelId>(channels_.size());
    define(Op::channel, record(Op::channel, id, known->second, topic, encoding, std::string_view()));
    channels_.emplace_back();
    return id;
}

void Writer::add_message(ChannelId channel, Time time, std::string_view data) {
    if (chunk_.empty()) chunk_start_ = time;
    chunk_end_ = time;
    Tally& tally = channels_.at(channel);
    tally.index += serialised(time, length_of(chunk_));
    chunk_ += record(Op::message, channel, tally.sequence++, time, time, Raw{data});
}

void Writer::flush() {
    const auto start_over = [this] {
        chunk_.clear();
        for (Tally& tally : channels_) tally.index.clear();
    };
    try {
        write(head_);
        head_.clear();
        if (!chunk_.empty()) write_chunk();
    } catch (const Error&) {
        start_over();
        throw;
    }
    start_over();
}

void Writer::sync() {
    // A stream has no disk, and answers with EINVAL.
    if (::fdatasync(file_.number()) != 0 && errno != EINVAL)
        throw Error(path_ + ": " + std::generic_category().message(errno));
}

void Writer::finish() {
    flush();
    const std::string data_end = record(Op::data_end, crc_);
    const std::uint64_t summary_start = size_ + data_end.size();
    summary_[Op::statistics] = statistics();
    std::string summary;
    std::string offsets;
    // In the order of their opcodes, schemas come before channels, and those before the statistics.
    for (const auto& [op, group] : summary_) {
        offsets +=
            record(Op::summary_offset, static_cast<std::uint8_t>(op), summary_start + summary.size(), length_of(group));
        summary += group;
    }
    const std::uint64_t offsets_start = summary_start + summary.size();
    summary += serialised(Raw{offsets}, static_cast<std::uint8_t>(Op::footer), std::uint64_t{footer_content},
                          summary_start, offsets_start);
    write(serialised(Raw{data_end}, Raw{summary}, crc(summary), Raw{magic}));
    sync();
}

std::uint64_t Writer::size_when_finished() const {
    constexpr std::uint64_t statistics_and_footer = 1024;
    std::uint64_t size = size_ + head_.size() + statistics_and_footer;
    for (const auto& [op, group] : summary_) size += group.size();
    return size;
}

void Writer::write(std::string_view bytes) {
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t written = ::write(file_.number(), rest.data(), rest.size());
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) {
            const std::string cause = std::generic_category().message(errno);
            // If this fails too, the file reads as one that was cut here.
            [[maybe_unused]] const int status = ::ftruncate(file_.number(), static_cast<off_t>(size_));
            throw Error(path_ + ": " + cause);
        }
        rest.remove_prefix(static_cast<std::size_t>(written));
    }
    size_ += bytes.size();
    crc_ = crc(bytes, crc_);
}

void Writer::write_chunk() {
    std::string packed(ZSTD_compressBound(chunk_.size()), '\0');
    const std::size_t packed_size = ZSTD_compressCCtx(compressor_.get(), packed.data(), packed.size(), chunk_.data(),
                                                      chunk_.size(), compression_level);
    if (ZSTD_isError(packed_size) != 0) throw Error(path_ + ": " + ZSTD_getErrorName(packed_size));
    packed.resize(packed_size);

    const std::uint64_t offset = size_;
    std::string bytes =
        record(Op::chunk, chunk_start_, chunk_end_, length_of(chunk_), crc(chunk_), compression, Long{packed});
    const std::uint64_t chunk_length = bytes.size();
    std::string index_offsets;
    for (std::size_t id = 0; id < channels_.size(); ++id) {
        if (channels_[id].index.empty()) continue;
        index_offsets += serialised(static_cast<ChannelId>(id), offset + bytes.size());
        bytes += record(Op::message_index, static_cast<ChannelId>(id), channels_[id].index);
    }
    write(bytes);

    summary_[Op::chunk_index] += record(Op::chunk_index, chunk_start_, chunk_end_, offset, chunk_length, index_offsets,
                                        bytes.size() - chunk_length, compression, length_of(packed), length_of(chunk_));
    for (Tally& tally : channels_) tally.written += tally.index.size() / index_entry;
    if (counts_[Op::chunk]++ == 0) start_ = chunk_start_;
    end_ = chunk_end_;
}

std::string Writer::statistics() const {
    std::uint64_t messages = 0;
    std::string by_channel;
    for (std::size_t id = 0; id < channels_.size(); ++id) {
        messages += channels_[id].written;
        by_channel += serialised(static_cast<ChannelId>(id), channels_[id].written);
    }
    const auto count = [this](Op op) { return counts_.contains(op) ? counts_.at(op) : 0U; };
    return record(Op::statistics, messages, static_cast<std::uint16_t>(schemas_.size()),
                  static_cast<std::uint32_t>(channels_.size()), count(Op::attachment), count(Op::metadata),
                  count(Op::chunk), start_, end_, by_channel);
}

}  // namespace mirobridge::recording::mcap
