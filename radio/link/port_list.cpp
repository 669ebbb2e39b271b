#include "radio/link/port_list.hpp"

#include <fmt/format.h>
#include <libserialport.h>

#include <algorithm>
#include <memory>

#include "core/error.hpp"

namespace mirobridge::radio {
namespace {

std::string or_empty(const char* text) {
    return text == nullptr ? "" : text;
}

ListedPort describe(sp_port* port) {
    ListedPort listed{or_empty(sp_get_port_name(port)), or_empty(sp_get_port_description(port)), std::nullopt};
    UsbIdentity usb;
    if (sp_get_port_usb_vid_pid(port, &usb.vendor, &usb.product) == SP_OK) {
        usb.serial = or_empty(sp_get_port_usb_serial(port));
        listed.usb = usb;
    }
    return listed;
}

}  // namespace

std::vector<ListedPort> list_ports() {
    sp_port** found = nullptr;
    if (sp_list_ports(&found) != SP_OK) {
        return {};  // As in a container without /sys/class/tty.
    }
    const std::unique_ptr<sp_port*, decltype(&sp_free_port_list)> owner(found, sp_free_port_list);
    std::vector<ListedPort> ports;
    for (sp_port** port = found; *port != nullptr; port = std::next(port)) {
        ports.push_back(describe(*port));
    }
    std::ranges::sort(ports, {}, &ListedPort::path);
    return ports;
}

std::string find_port(const UsbIdentity& identity, std::span<const ListedPort> ports) {
    std::vector<std::string> paths;
    for (const ListedPort& port : ports) {
        if (port.usb && port.usb->vendor == identity.vendor && port.usb->product == identity.product &&
            (identity.serial.empty() || port.usb->serial == identity.serial)) {
            paths.push_back(port.path);
        }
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
