#pragma once

#include <string>
#include <vector>

#include "core/geometry/pose.hpp"
#include "tests/support/process.hpp"

namespace mirobridge::test {

/// `mirobridge twin` in lockstep, in a folder that outlives it. It is ready by the time that it is made.
class TwinProcess {
public:
    TwinProcess(const Scratch& folder, int seed, std::vector<std::string> options = {});
    TwinProcess(const TwinProcess&) = delete;
    TwinProcess& operator=(const TwinProcess&) = delete;
    ~TwinProcess();

    std::string lab_file() const { return folder_->path("lab.yaml"); }

    /// `mirobridge run` on this lab, headless and armed.
    Outcome run(const std::string& mode, int seconds, std::vector<std::string> options = {}) const;
    /// `mirobridge calibrate WHAT` on this lab.
    Outcome calibrate(const std::string& what, std::vector<std::string> options = {}) const;

    /// Where "blue 2" or "ball" really was in each frame so far.
    std::vector<Pose> truth(const std::string& what) const;

private:
    const Scratch* folder_;
    Process process_;
};

/// The number that follows `label` in `text`. Throws if there is none.
double number_after(const std::string& text, const std::string& label);

double path_length(const std::vector<Pose>& poses);

}  // namespace mirobridge::test
