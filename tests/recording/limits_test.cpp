// Recordings whose lengths lie, or that would unpack to far more than they are.
#include <gtest/gtest.h>
#include <zstd.h>

#include <cstring>

#include "config/files.hpp"
#include "tests/support/caps.hpp"
#include "tests/support/scratch.hpp"
#include "tools/app/recording/mcap_reader.hpp"
#include "tools/app/recording/playback.hpp"

namespace mirobridge::recording {
namespace {

std::string length(std::uint64_t number) {
    std::string bytes(sizeof number, '\0');
    std::memcpy(bytes.data(), &number, sizeof number);
    return bytes;
}

std::string zeros_packed(std::size_t size) {
    const std::string zeros(size, '\0');
    std::string packed(100'000, '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), zeros.data(), zeros.size(), 1));
    return packed;
}

/// By the specification: two times, the unpacked size, a checksum or zero, the compression's name, and the records.
std::string chunk(std::uint64_t stated_size, const std::string& packed) {
    const std::string content = std::string(16, '\0') + length(stated_size) + std::string("\0\0\0\0\4\0\0\0zstd", 12) +
                                length(packed.size()) + packed;
    return '\6' + length(content.size()) + content;
}

class RecordingLimits : public testing::Test {
protected:
    std::string reading(const std::string& bytes) const {
        return test::error_under_caps([path = folder.write("a.mcap", bytes)] {
            Playback(path).for_each_status([](const stored::Status&, const std::vector<Event>&) {});
        });
    }

    /// Ten thousand such chunks, after a sound beginning.
    std::string reading_many(const std::string& one) const {
        std::string bytes = sound.substr(0, first_chunk);
        for (int i = 0; i < 10'000; ++i) bytes += one;
        return reading(bytes);
    }

    test::Scratch folder;
    const std::string fixture = test::source_path("tests/recording/version-1.mcap");
    const std::string sound = config::read_file(fixture);
    const std::size_t first_chunk = mcap::Reader(fixture).chunks().at(0).offset;
};

TEST_F(RecordingLimits, AZstdBombIsRefusedWhetherOrNotItTellsItsSize) {
    const std::string bomb = zeros_packed(63 << 20);
    EXPECT_CONTAINS(reading_many(chunk(63 << 20, bomb)), "would unpack to too much");
    EXPECT_CONTAINS(reading_many(chunk(UINT64_MAX, bomb)), "would unpack to too much");
    EXPECT_CONTAINS(reading_many(chunk(1000, bomb)), "does not decompress");
    EXPECT_CONTAINS(reading_many(chunk(900'000 * 9, zeros_packed(900'000 * 9))), "zeros in place of records");
}

TEST_F(RecordingLimits, NoLengthIsBelieved) {
    ASSERT_EQ(reading(sound), "no error");
    const std::size_t attachment_data = sound.find("application/yaml") + std::strlen("application/yaml");
    const std::size_t unpacked_size = first_chunk + 9 + 16;
    const std::size_t packed_size = unpacked_size + 8 + 4 + 8;
    for (const std::size_t place : {std::size_t{9}, attachment_data, first_chunk + 1, unpacked_size, packed_size}) {
        for (const std::uint64_t lie : {std::uint64_t{3'000'000'000}, UINT64_MAX - 8, UINT64_MAX}) {
            const std::string message = reading(std::string(sound).replace(place, 8, length(lie)));
            EXPECT_CONTAINS(message, "a.mcap: ") << place << " " << lie;
        }
    }
    // The summary is only an index, so the recording does without one that is not where it is said to be.
    EXPECT_EQ(reading(std::string(sound).replace(sound.size() - 28, 8, length(UINT64_MAX))), "no error");
}

}  // namespace
}  // namespace mirobridge::recording
