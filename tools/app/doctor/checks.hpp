#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/lab.hpp"
#include "tools/app/runtime/roster.hpp"

// What `doctor` looks at. No check writes to a port or changes a file, and trouble is a finding, never an exception.
namespace mirobridge::doctor {

struct Finding {
    enum class Verdict {
        fine,
        doubtful,  ///< the robots can play, but worse than they might
        broken,
    };

    Verdict verdict = Verdict::fine;
    std::string text;  ///< what was found and, unless it is fine, how to mend it
};

class Findings {
public:
    void fine(std::string text) { all_.push_back({Finding::Verdict::fine, std::move(text)}); }
    void doubtful(std::string text) { all_.push_back({Finding::Verdict::doubtful, std::move(text)}); }
    void broken(std::string text) { all_.push_back({Finding::Verdict::broken, std::move(text)}); }

    const std::vector<Finding>& all() const { return all_; }

private:
    std::vector<Finding> all_;
};

struct CameraReport {
    Findings findings;
    std::optional<double> rate;  ///< frames a second as the camera states it, if it gave a picture
};

/// The mode that it grants, the rate that it keeps over `span`, and whether its calibration fits its picture.
CameraReport check_camera(const config::Lab& lab, std::size_t camera, Seconds span);

/// Whether each port opens, and has room for `rate` commands a second to each robot.
Findings check_link(const runtime::TeamLink& link, double rate);

/// Tops, motors and ball.
Findings check_calibration(const config::Lab& lab, const runtime::Roster& roster);

/// Whether the loop may go before other programs, and runs can be kept.
Findings check_resources(const config::RecordingSettings& recording);

/// For someone with no lab file: the cameras and serial ports that there are, and whether they may be used.
Findings check_devices();

}  // namespace mirobridge::doctor
