#include "tests/lab/twin_process.hpp"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace mirobridge::test {
namespace {

std::vector<std::string> followed_by(std::vector<std::string> first, std::vector<std::string> rest) {
    std::ranges::move(rest, std::back_inserter(first));
    return first;
}

}  // namespace

TwinProcess::TwinProcess(const Scratch& folder, int seed, std::vector<std::string> options)
    : folder_(&folder),
      process_(followed_by(
          {"twin", folder.path(), "--lockstep", "--seed", std::to_string(seed), "--truth", folder.path("truth.csv")},
          std::move(options))) {
    const auto running = [&] { return process_.errors().find("is running") != std::string::npos; };
    eventually([&] { return running() || process_.has_exited(); });
    if (!running()) throw std::runtime_error("the twin did not start: " + process_.errors());
}

TwinProcess::~TwinProcess() {
    process_.signal(SIGTERM);
    process_.wait();
}

Outcome TwinProcess::run(const std::string& mode, int seconds, std::vector<std::string> options) const {
    return run_mirobridge(
        followed_by({"run", lab_file(), "--mode", mode, "--arm", "--headless", "--seconds", std::to_string(seconds)},
                    std::move(options)));
}

Outcome TwinProcess::calibrate(const std::string& what, std::vector<std::string> options) const {
    return run_mirobridge(followed_by({"calibrate", what, "--lab", lab_file()}, std::move(options)));
}

std::vector<Pose> TwinProcess::truth(const std::string& what) const {
    std::vector<Pose> poses;
    std::ifstream file(folder_->path("truth.csv"));
    for (std::string line; std::getline(file, line) && !file.eof();) {
        const std::size_t found = line.find("," + what + ",");
        if (found == std::string::npos) continue;
        std::istringstream numbers(line.substr(found + what.size() + 2));
        Vec2 position;
        double heading = 0;
        char comma = 0;
        numbers >> position.x >> comma >> position.y >> comma >> heading;
        poses.push_back({position, Angle::from_radians(heading)});
    }
    return poses;
}

double number_after(const std::string& text, const std::string& label) {
    const std::size_t found = text.find(label);
    if (found == std::string::npos) throw std::runtime_error("no \"" + label + "\" in: " + text);
    return std::stod(text.substr(found + label.size()));
}

double path_length(const std::vector<Pose>& poses) {
    double total = 0;
    for (std::size_t i = 1; i < poses.size(); ++i) total += distance(poses[i - 1].position, poses[i].position);
    return total;
}

}  // namespace mirobridge::test
