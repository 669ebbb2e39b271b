#include "radio/link/device_identity.hpp"

#include <fmt/core.h>
#include <linux/major.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "core/error.hpp"
#include "radio/link/port_list.hpp"

namespace mirobridge::radio {
namespace {

/// 0 for anything but a character device.
unsigned major_number(const std::string& path) {
    struct stat device {};
    return ::stat(path.c_str(), &device) == 0 && S_ISCHR(device.st_mode) ? major(device.st_rdev) : 0;
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::canonical(path, ignored);
}

std::optional<DeviceIdentity::FileStamp> stamp_of(const std::string& path, mode_t type) {
    struct stat file {};
    if (::lstat(path.c_str(), &file) != 0 || (file.st_mode & S_IFMT) != type) return std::nullopt;
    return DeviceIdentity::FileStamp{static_cast<std::int64_t>(file.st_ino), file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
}

/// In sysfs a ttyACM belongs to its USB interface, and a ttyUSB to a folder below that.
std::string usb_socket_of(const ListedPort& port) {
    const std::string name = std::filesystem::path(port.path).filename();
    const std::filesystem::path device = real_path("/sys/class/tty/" + name + "/device");
    return name.starts_with("ttyUSB") ? device.parent_path() : device;
}

std::vector<ListedPort> ports_like(const UsbIdentity& usb, std::vector<ListedPort> ports) {
    std::erase_if(ports, [&](const ListedPort& port) { return port.usb != usb; });
    return ports;
}

std::string find_adapter(DeviceIdentity& device) {
    const std::vector<ListedPort> alike = ports_like(*device.usb, list_ports());
    const auto in_place = std::ranges::find(alike, device.location, usb_socket_of);
    if (in_place != alike.end()) return in_place->path;
    // One that is there as soon as ours has gone is not ours, unless a serial number says so.
    if (!std::exchange(device.is_lost, true) && device.usb->serial.empty() && !alike.empty())
        device.has_duplicate = true;
    if (alike.size() == 1 && !device.has_duplicate) return alike.front().path;
    throw Error(fmt::format("the radio {} is gone; plug it into the same USB socket again", to_string(*device.usb)));
}

}  // namespace

bool is_pty(const std::string& path) {
    const unsigned number = major_number(path);
    return number >= UNIX98_PTY_SLAVE_MAJOR && number < UNIX98_PTY_SLAVE_MAJOR + UNIX98_PTY_MAJOR_COUNT;
}

bool is_bluetooth(const std::string& path) {
    constexpr unsigned rfcomm_major = 216;
    return major_number(path) == rfcomm_major;
}

DeviceIdentity identify_device(const std::string& path) {
    const std::filesystem::path node = real_path(path);
    DeviceIdentity device{.location = node};
    if (is_pty(path)) {
        device.pty = stamp_of(node, S_IFCHR);
        device.link = stamp_of(path, S_IFLNK);
    } else if (is_bluetooth(path)) {
        std::ifstream("/sys/class/tty" / node.filename() / "address") >> device.location;
    } else {
        const std::vector<ListedPort> ports = list_ports();
        const auto port = std::ranges::find(ports, node.string(), &ListedPort::path);
        if (port != ports.end() && port->usb) {
            device = {usb_socket_of(*port), port->usb, ports_like(*port->usb, ports).size() > 1};
        }
    }
    return device;
}

std::string find_device(DeviceIdentity& device, const std::string& path) {
    if (device.usb) return find_adapter(device);
    const DeviceIdentity found = identify_device(path);
    // The number of a closed pty goes to the next terminal that anyone opens. A link that is made anew is meant for us.
    const bool is_same = device.pty ? found.pty && (found.pty == device.pty || found.link != device.link)
                                    : found.location == device.location;
    if (!is_same) {
        throw Error(fmt::format(
            "the radio that was at {} is gone; connect it again, or start mirobridge again to use another", path));
    }
    return path;
}

}  // namespace mirobridge::radio
