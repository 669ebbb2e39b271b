#include "vision/capture/video_device.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <vector>

#include "core/error.hpp"

namespace mirobridge::vision {
namespace {

class KernelVideoDevice final : public VideoDevice {
public:
    explicit KernelVideoDevice(const std::string& path)
        : file_(::open(path.c_str(), O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)) {
        if (file_ < 0) throw Error(path + ": cannot open the camera (" + std::strerror(errno) + "); plug it in again");
    }
    KernelVideoDevice(const KernelVideoDevice&) = delete;
    KernelVideoDevice& operator=(const KernelVideoDevice&) = delete;
    ~KernelVideoDevice() override {
        for (const std::span<std::uint8_t> mapping : mappings_) ::munmap(mapping.data(), mapping.size());
        ::close(file_);
    }

    int request(unsigned long code, void* argument) override {
        while (::ioctl(file_, code, argument) != 0) {
            if (errno != EINTR) return errno;
        }
        return 0;
    }

    std::span<const std::uint8_t> map(std::uint32_t offset, std::uint32_t length) override {
        void* start = ::mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_SHARED, file_, offset);
        if (start == MAP_FAILED) return {};
        return mappings_.emplace_back(static_cast<std::uint8_t*>(start), length);
    }

    void wait(int milliseconds) override {
        pollfd readable{file_, POLLIN, 0};
        ::poll(&readable, 1, milliseconds);
    }

private:
    int file_;
    std::vector<std::span<std::uint8_t>> mappings_;
};

}  // namespace

std::unique_ptr<VideoDevice> open_video_device(const std::string& path) {
    return std::make_unique<KernelVideoDevice>(path);
}

}  // namespace mirobridge::vision
