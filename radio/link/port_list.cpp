#include "radio/link/port_list.hpp"

#include <fmt/format.h>
#include <libserialport.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>

#include "core/error.hpp"

namespace mirobridge::radio {
namespace {

std::string or_empty(const char* text) {
    return text == nullptr ? "" : text;
}

/// `tty` is its folder in sysfs. Consoles have no device behind them, and a UART that is not fitted has the type 0.
bool is_port(const std::filesystem::path& tty) {
    std::error_code ignored;
    const bool is_bluetooth = tty.filename().string().starts_with("rfcomm");
    int type = 0;
    const bool is_missing = std::ifstream(tty / "type") >> type && type == 0;
    return is_bluetooth || (std::filesystem::exists(tty / "device", ignored) && !is_missing);
}

/// Nothing if it has just been unplugged.
std::optional<ListedPort> describe(const std::string& path) {
    sp_port* port = nullptr;
    if (sp_get_port_by_name(path.c_str(), &port) != SP_OK) return std::nullopt;
    const std::unique_ptr<sp_port, decltype(&sp_free_port)> owner(port, sp_free_port);
    ListedPort listed{path, or_empty(sp_get_port_description(port)), std::nullopt};
    UsbIdentity usb;
    if (sp_get_port_usb_vid_pid(port, &usb.vendor, &usb.product) == SP_OK) {
        usb.serial = or_empty(sp_get_port_usb_serial(port));
        listed.usb = usb;
    }
    return listed;
}

}  // namespace

// Not `sp_list_ports`: it opens built-in ports, which resets boards on them, and crashes if one is unplugged meanwhile.
std::vector<ListedPort> list_ports() {
    std::vector<ListedPort> ports;
    std::error_code failure;  // as in a container with no sysfs
    std::filesystem::directory_iterator tty("/sys/class/tty", failure);
    for (; tty != std::filesystem::directory_iterator(); tty.increment(failure)) {
        if (!is_port(tty->path())) continue;
        if (auto port = describe("/dev" / tty->path().filename())) ports.push_back(std::move(*port));
    }
    std::ranges::sort(ports, {}, &ListedPort::path);
    return ports;
}

std::optional<UsbIdentity> lasting_identity(const ListedPort& port, std::span<const ListedPort> ports) {
    const auto is_alike = [&](const ListedPort& other) { return other.usb && port.usb->matches(*other.usb); };
    return port.usb && std::ranges::count_if(ports, is_alike) == 1 ? port.usb : std::nullopt;
}

std::string find_port(const UsbIdentity& identity, std::span<const ListedPort> ports) {
    std::vector<std::string> paths;
    for (const ListedPort& port : ports) {
        if (port.usb && identity.matches(*port.usb)) paths.push_back(port.path);
    }
    if (paths.empty()) {
        throw Error(fmt::format("no radio {} is plugged in; plug it in, or run `mirobridge ports` to see what is",
                                to_string(identity)));
    }
    if (paths.size() > 1) {
        throw Error(
            fmt::format("the radio {} could be {}; add its serial number from `mirobridge ports`, or give its "
                        "path under /dev/serial/by-path",
                        to_string(identity), fmt::join(paths, " or ")));
    }
    return paths.front();
}

}  // namespace mirobridge::radio
