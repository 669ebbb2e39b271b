#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace mirobridge::vision {

/// The system calls made on a /dev/video node. Tests put a fake driver behind it.
class VideoDevice {
public:
    virtual ~VideoDevice() = default;

    /// `ioctl`. Returns 0 or the error number.
    virtual int request(unsigned long code, void* argument) = 0;
    /// `mmap`, until the device is destroyed. Empty on failure.
    virtual std::span<const std::uint8_t> map(std::uint32_t offset, std::uint32_t length) = 0;
    /// `poll`, until a frame may be ready or the time is up.
    virtual void wait(int milliseconds) = 0;
};

std::unique_ptr<VideoDevice> open_video_device(const std::string& path);

}  // namespace mirobridge::vision
