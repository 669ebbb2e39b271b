#include "tools/testbed/soak/usage.hpp"

#include <filesystem>
#include <fstream>
#include <map>

#include "core/statistics.hpp"

namespace mirobridge::soak {
namespace {

namespace fs = std::filesystem;

/// The kernel's lines about a process, such as "VmRSS" and "1024 kB".
std::map<std::string, std::string> status_in(const fs::path& folder) {
    std::map<std::string, std::string> status;
    std::ifstream file(folder / "status");
    for (std::string key, value; std::getline(file, key, ':') && std::getline(file, value);)
        status[key] = value.substr(std::min(value.find_first_not_of(" \t"), value.size()));
    return status;
}

double number_in(const std::string& text) {
    return std::strtod(text.c_str(), nullptr);
}

}  // namespace

Usage usage_of(int process) {
    constexpr double megabytes_a_kibibyte = 1024e-6;
    const fs::path folder = "/proc/" + std::to_string(process);
    auto status = status_in(folder);
    std::error_code ended;
    return {number_in(status["VmHWM"]) * megabytes_a_kibibyte, number_in(status["RssAnon"]) * megabytes_a_kibibyte,
            static_cast<double>(std::distance(fs::directory_iterator(folder / "fd", ended), {})),
            number_in(status["Threads"])};
}

Usage typical(std::span<const Usage> samples) {
    Usage usage;
    for (double Usage::*figure : {&Usage::peak, &Usage::own, &Usage::files, &Usage::threads}) {
        std::vector<double> values;
        for (const Usage& sample : samples) values.push_back(sample.*figure);
        usage.*figure = median(std::move(values));
    }
    return usage;
}

bool is_alive(int process) {
    auto status = status_in("/proc/" + std::to_string(process));
    return !status.empty() && (!status["State"].starts_with('Z') || number_in(status["Threads"]) > 1);
}

std::vector<Child> children_of(int process) {
    std::vector<Child> children;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
        const auto number = static_cast<int>(number_in(entry.path().filename()));
        if (number <= 0) continue;
        auto status = status_in(entry.path());
        if (number_in(status["PPid"]) == process) children.push_back({number, status["Name"]});
    }
    return children;
}

}  // namespace mirobridge::soak
