#include "tools/app/recording/mcap_reader.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace mirobridge::recording::mcap {
namespace {

// Each is far beyond what we write. Together they bound the memory that any file can take.
constexpr std::uint64_t largest_chunk = 64 << 20;
/// Play packs to about a tenth. Only a chunk that is no larger than a recorder's may pack much better, as a pause does.
constexpr std::uint64_t largest_usual_chunk = 8 << 20;
constexpr std::uint64_t best_packing = 100;
constexpr std::uint64_t largest_head = 32 << 20;
constexpr std::uint64_t largest_definition = 64 << 10;
constexpr std::size_t most_chunks = 2'000'000;
constexpr std::size_t most_messages_in_chunk = 500'000;
constexpr std::size_t most_named = 64;

/// Takes a record's fields, one after the other.
class Fields {
public:
    explicit Fields(std::string_view bytes) : rest_(bytes) {}

    std::string_view bytes(std::uint64_t count) {
        if (count > rest_.size()) throw Damage("a record is shorter than its fields");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <typename Number>
    Number number() {
        std::uint64_t value = 0;
        const std::string_view taken = bytes(sizeof(Number));
        for (std::size_t i = 0; i < taken.size(); ++i)
            value |= std::uint64_t{static_cast<std::uint8_t>(taken[i])} << (8 * i);
        return static_cast<Number>(value);
    }

    /// A string, or the entries of an array or a map.
    std::string_view text() { return bytes(number<std::uint32_t>()); }
    std::string_view long_bytes() { return bytes(number<std::uint64_t>()); }
    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

/// Zero means that the writer gave none.
void check_crc(std::string_view bytes, std::uint32_t stated, const std::string& what) {
    if (stated != 0 && crc(bytes) != stated) throw Damage(what + " fails its checksum");
}

}  // namespace

Reader::Reader(const std::string& path) : file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status {};
    if (file_.number() < 0 || ::fstat(file_.number(), &status) != 0) {
        throw Error(path + ": " + std::generic_category().message(errno));
    }
    size_ = static_cast<std::uint64_t>(status.st_size);
    if (!S_ISREG(status.st_mode) || size_ < magic.size() || bytes_at(0, magic.size()) != magic) {
        throw Error(path + ": this is not an MCAP file; give one that `mirobridge run --record` wrote");
    }
    const std::uint64_t first_chunk = read_head();
    try {
        has_summary_ = read_summary();
    } catch (const Damage&) {
        has_summary_ = false;
    }
    if (!has_summary_) find_chunks(first_chunk);
}

std::optional<ChannelId> Reader::channel(std::string_view topic) const {
    const auto found = channels_.find(topic);
    return found == channels_.end() ? std::nullopt : std::optional(found->second);
}

const Metadata* Reader::metadata(const std::string& name) const {
    return metadata_.contains(name) ? &metadata_.at(name) : nullptr;
}

const std::string* Reader::attachment(const std::string& name) const {
    return attachments_.contains(name) ? &attachments_.at(name) : nullptr;
}

const std::vector<Reader::Message>& Reader::messages_in(const Chunk& chunk) {
    if (unpacked_offset_ == chunk.offset) return messages_;
    unpacked_offset_.reset();
    messages_.clear();
    unpack(chunk);
    for (Fields records(unpacked_); !records.rest().empty();) {
        const Op op = records.number<Op>();
        Fields fields(records.long_bytes());
        if (op == Op{}) throw Damage("a chunk holds zeros in place of records");
        if (op != Op::message) continue;
        if (messages_.size() == most_messages_in_chunk) throw Damage("a chunk holds too many messages");
        const auto channel = fields.number<ChannelId>();
        fields.number<std::uint32_t>();
        const Time logged = fields.number<Time>();
        fields.number<Time>();
        messages_.push_back({channel, logged, fields.rest()});
    }
    unpacked_offset_ = chunk.offset;
    return messages_;
}

std::string Reader::bytes_at(std::uint64_t offset, std::uint64_t count) const {
    std::string bytes(count, '\0');
    for (std::size_t done = 0; done < count;) {
        const ssize_t got = ::pread(file_.number(), &bytes[done], count - done, static_cast<off_t>(offset + done));
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) throw Damage(got == 0 ? "it has become shorter" : std::generic_category().message(errno));
        done += static_cast<std::size_t>(got);
    }
    return bytes;
}

std::optional<Reader::Record> Reader::record_at(std::uint64_t offset) const {
    if (offset > size_ || size_ - offset < record_prefix) return std::nullopt;
    const std::string prefix = bytes_at(offset, record_prefix);
    Fields fields(prefix);
    const Record record{fields.number<Op>(), offset, fields.number<std::uint64_t>()};
    // A power cut can leave zeros where the last writes should be.
    if (record.op == Op{} || record.length > size_ - offset - record_prefix) return std::nullopt;
    return record;
}

std::string Reader::content_of(const Record& record, std::uint64_t most) const {
    if (record.length > most) throw Damage("the record at byte " + std::to_string(record.offset) + " is too large");
    return bytes_at(record.offset + record_prefix, record.length);
}

std::uint64_t Reader::read_head() {
    std::uint64_t offset = magic.size();
    for (std::optional<Record> record; (record = record_at(offset)); offset = record->end()) {
        if (record->op == Op::chunk || record->op == Op::data_end || record->end() > largest_head) break;
        if (record->op == Op::channel) read_channel(*record);
        if (record->op == Op::metadata && metadata_.size() < most_named) read_metadata(*record);
        if (record->op == Op::attachment && attachments_.size() < most_named) read_attachment(*record);
    }
    return offset;
}

void Reader::read_channel(const Record& record) {
    const std::string content = content_of(record, largest_definition);
    Fields fields(content);
    const auto id = fields.number<ChannelId>();
    fields.number<std::uint16_t>();
    if (id < most_channels && channels_.size() < most_channels) channels_.emplace(fields.text(), id);
}

void Reader::read_metadata(const Record& record) {
    const std::string content = content_of(record, largest_definition);
    Fields fields(content);
    Metadata& metadata = metadata_[std::string(fields.text())];
    for (Fields entries(fields.text()); !entries.rest().empty() && metadata.size() < most_named;) {
        const std::string key(entries.text());
        metadata[key] = entries.text();
    }
}

void Reader::read_attachment(const Record& record) {
    const std::string content = content_of(record, largest_head);
    Fields fields(content);
    fields.bytes(2 * sizeof(Time));
    const std::string name(fields.text());
    fields.text();
    const std::string_view data = fields.long_bytes();
    const std::string_view checked(content.data(), content.size() - fields.rest().size());
    check_crc(checked, fields.number<std::uint32_t>(), "an attachment");
    attachments_.emplace(name, data);
}

bool Reader::read_summary() {
    constexpr std::uint64_t tail_size = record_prefix + footer_content + magic.size();
    constexpr std::uint64_t piece = 1 << 20;
    if (size_ < magic.size() + tail_size) return false;
    const std::uint64_t footer = size_ - tail_size;
    const std::string tail = bytes_at(footer, tail_size);
    Fields fields(tail);
    if (fields.number<Op>() != Op::footer || fields.number<std::uint64_t>() != footer_content) return false;
    const auto start = fields.number<std::uint64_t>();
    fields.number<std::uint64_t>();
    const std::uint64_t checked_end = size_ - fields.rest().size();
    const auto stated = fields.number<std::uint32_t>();
    if (fields.rest() != magic || start == 0 || start > footer) return false;

    std::uint32_t sum = 0;
    for (std::uint64_t at = start; at < checked_end; at += piece)
        sum = crc(bytes_at(at, std::min(piece, checked_end - at)), sum);
    if (stated != 0 && stated != sum) return false;

    for (std::uint64_t offset = start; offset < footer;) {
        const std::optional<Record> record = record_at(offset);
        if (!record) return false;
        if (record->op == Op::channel) read_channel(*record);
        if (record->op == Op::chunk_index) read_chunk_index(*record);
        offset = record->end();
    }
    return true;
}

void Reader::read_chunk_index(const Record& record) {
    const std::string content = content_of(record, largest_definition);
    Fields fields(content);
    Chunk chunk{.start = fields.number<Time>(), .end = fields.number<Time>()};
    chunk.offset = fields.number<std::uint64_t>();
    fields.number<std::uint64_t>();
    Fields indexes(fields.text());
    if (indexes.rest().empty()) chunk.channels.set();
    for (; !indexes.rest().empty(); indexes.number<std::uint64_t>()) {
        if (const auto id = indexes.number<ChannelId>(); id < most_channels) chunk.channels.set(id);
    }
    if (!chunks_.empty() && chunk.offset <= chunks_.back().offset) throw Damage("its index is out of order");
    add_chunk(chunk);
}

void Reader::find_chunks(std::uint64_t offset) {
    chunks_.clear();
    for (std::optional<Record> record; (record = record_at(offset)) && record->op != Op::data_end;
         offset = record->end()) {
        if (record->length < 2 * sizeof(Time)) continue;
        const std::string beginning = bytes_at(offset + record_prefix, 2 * sizeof(Time));
        Fields fields(beginning);
        if (record->op == Op::chunk) {
            add_chunk({offset, fields.number<Time>(), fields.number<Time>()});
        } else if (record->op == Op::message_index && !chunks_.empty()) {
            if (const auto id = fields.number<ChannelId>(); id < most_channels) chunks_.back().channels.set(id);
        }
    }
    // The cut may have taken some of its indexes.
    if (!chunks_.empty()) chunks_.back().channels.set();
}

void Reader::add_chunk(const Chunk& chunk) {
    if (chunks_.size() == most_chunks) throw Damage("it has too many chunks");
    chunks_.push_back(chunk);
}

void Reader::unpack(const Chunk& chunk) {
    const std::string name = "the chunk at byte " + std::to_string(chunk.offset);
    const std::optional<Record> record = record_at(chunk.offset);
    if (!record || record->op != Op::chunk) throw Damage(name + " is missing");
    const std::string content = content_of(*record, largest_chunk);
    Fields fields(content);
    fields.bytes(2 * sizeof(Time));
    const auto size = fields.number<std::uint64_t>();
    const auto stated = fields.number<std::uint32_t>();
    const std::string_view compression = fields.text();
    const std::string_view packed = fields.long_bytes();
    if (size > std::clamp(best_packing * packed.size(), largest_usual_chunk, largest_chunk))
        throw Damage(name + " would unpack to too much");
    if (compression.empty()) {
        unpacked_ = packed;
    } else if (compression == "zstd") {
        unpacked_.resize(size);
        if (ZSTD_decompress(unpacked_.data(), size, packed.data(), packed.size()) != size) {
            throw Damage(name + " does not decompress");
        }
    } else {
        throw Damage(name + " is not compressed with zstd");
    }
    check_crc(unpacked_, stated, name);
}

}  // namespace mirobridge::recording::mcap
