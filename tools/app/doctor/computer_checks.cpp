#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "radio/link/port_list.hpp"
#include "tools/app/doctor/checks.hpp"
#include "tools/os/priority.hpp"

namespace mirobridge::doctor {
namespace {

namespace fs = std::filesystem;

void check_access(const std::string& device, const char* group, Findings& findings) {
    if (::access(device.c_str(), R_OK | W_OK) == 0) return findings.fine(device + " may be used");
    findings.doubtful(fmt::format("no permission to use {}; run `sudo usermod -aG {} $USER`, then log out and in again",
                                  device, group));
}

void check_disk(const config::RecordingSettings& recording, Findings& findings) {
    std::error_code error;
    fs::path nearest = fs::absolute(recording.folder, error);
    while (!fs::exists(nearest, error) && nearest.has_relative_path()) nearest = nearest.parent_path();
    if (!fs::is_directory(nearest, error) || ::access(nearest.c_str(), W_OK | X_OK) != 0) {
        findings.doubtful(recording.folder + " cannot be written, so no run is kept; set recording.folder to another");
        return;
    }
    const double free = static_cast<double>(fs::space(nearest, error).available) / 1e6;
    const std::string found = fmt::format("{} keeps the last {:.0f} MB, and its disk has {:.0f} MB free",
                                          recording.folder, recording.keep, free);
    if (free >= recording.keep) {
        findings.fine(found);
    } else {
        findings.doubtful(found + "; make room, or lower recording.keep");
    }
}

void check_priority(Findings& findings) {
    if (os::may_use_real_time()) return findings.fine("the loop may use real-time priority");
    findings.doubtful(
        fmt::format("a browser or a compiler here can delay commands; run `echo \"$USER - rtprio {}\" | sudo tee "
                    "/etc/security/limits.d/mirobridge.conf`, then log out and in again",
                    static_cast<int>(os::Priority::guardian)));
}

}  // namespace

Findings check_resources(const config::RecordingSettings& recording) {
    Findings findings;
    check_priority(findings);
    check_disk(recording, findings);
    return findings;
}

Findings check_devices() {
    Findings findings;
    std::vector<std::string> cameras;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator("/dev", error)) {
        if (entry.path().filename().string().starts_with("video")) cameras.push_back(entry.path());
    }
    std::ranges::sort(cameras);
    for (const std::string& camera : cameras) check_access(camera, "video", findings);
    if (cameras.empty()) findings.doubtful("no camera is plugged in; `mirobridge demo` needs none");

    const std::vector<radio::ListedPort> ports = radio::list_ports();
    for (const radio::ListedPort& port : ports) check_access(port.path, "dialout", findings);
    if (ports.empty())
        findings.doubtful("no serial port; plug the radio in, and see `sudo dmesg | tail` if none shows");
    return findings;
}

}  // namespace mirobridge::doctor
