#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/os/file_descriptor.hpp"

namespace mirobridge::vision {

/// An open /dev/video node, and the memory mapped from it. Failures are `Error`s that name it, with their cure.
class VideoDevice {
public:
    explicit VideoDevice(std::string path);
    ~VideoDevice();

    /// `ioctl`. Returns 0 or the error number.
    int request(unsigned long code, void* argument) const;
    void must(unsigned long code, void* argument) const { check(request(code, argument)); }
    std::span<const std::uint8_t> map(std::uint32_t offset, std::uint32_t length);
    /// Until a frame may be ready, or the time is up.
    void wait(int milliseconds) const;

    /// Throws for any error number but 0.
    void check(int error) const;
    [[noreturn]] void fail(const std::string& problem) const;

private:
    std::string path_;
    os::FileDescriptor file_;
    std::vector<std::span<std::uint8_t>> mappings_;
};

}  // namespace mirobridge::vision
