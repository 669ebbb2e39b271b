#include <fmt/core.h>

#include "commands.hpp"
#include "radio/link/port_list.hpp"

namespace mirobridge::cli {
namespace {

void print_ports() {
    const std::vector<radio::ListedPort> ports = radio::list_ports();
    for (const radio::ListedPort& port : ports) {
        fmt::print("{:16} {:28} {}\n", port.path, port.usb ? to_string(*port.usb) : "-", port.description);
    }
    if (ports.empty())
        fmt::print(stderr, "No serial ports. Plug the radio in; `sudo dmesg | tail` shows if it was seen.\n");
}

}  // namespace

void add_ports_command(Subcommand program) {
    program.subcommand("ports", "List serial ports, with the USB identities that survive a replug").runs(print_ports);
}

}  // namespace mirobridge::cli
