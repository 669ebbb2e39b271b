#include "vision/capture/video_device.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/error.hpp"

namespace mirobridge::vision {

VideoDevice::VideoDevice(std::string path)
    : path_(std::move(path)), file_(::open(path_.c_str(), O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)) {
    if (!file_.is_open() && (errno == EACCES || errno == EPERM)) {
        fail("no permission to use the camera; run `sudo usermod -aG video $USER`, then log out and in again");
    }
    if (!file_.is_open()) check(errno);
}

VideoDevice::~VideoDevice() {
    // The camera stays busy for as long as any of its memory is mapped.
    for (const std::span<std::uint8_t> mapping : mappings_) ::munmap(mapping.data(), mapping.size());
}

int VideoDevice::request(unsigned long code, void* argument) const {
    while (::ioctl(file_.number(), code, argument) != 0) {
        if (errno != EINTR) return errno;
    }
    return 0;
}

std::span<const std::uint8_t> VideoDevice::map(std::uint32_t offset, std::uint32_t length) {
    void* start = ::mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_SHARED, file_.number(), offset);
    if (start == MAP_FAILED) check(errno);
    return mappings_.emplace_back(static_cast<std::uint8_t*>(start), length);
}

void VideoDevice::wait(int milliseconds) const {
    pollfd readable{file_.number(), POLLIN, 0};
    ::poll(&readable, 1, milliseconds);
}

void VideoDevice::check(int error) const {
    if (error == EBUSY) fail("the camera is busy; close the program that is using it");
    if (error == ENODEV || error == ENXIO) fail("the camera has disappeared; check its cable");
    if (error == ENOSPC) {
        fail("the USB bus has no room for this camera; use another port, or set camera.pixel_format to mjpeg");
    }
    if (error != 0) fail("the camera failed (" + std::generic_category().message(error) + "); plug it in again");
}

void VideoDevice::fail(const std::string& problem) const {
    throw Error(path_ + ": " + problem);
}

}  // namespace mirobridge::vision
