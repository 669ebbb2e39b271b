#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "config/calibration.hpp"
#include "config/network_settings.hpp"
#include "config/physics_file.hpp"
#include "config/program_settings.hpp"
#include "config/radio_settings.hpp"
#include "config/value.hpp"
#include "core/control/control_settings.hpp"
#include "core/world/field.hpp"
#include "core/world/team.hpp"
#include "vision/capture/capture_settings.hpp"
#include "vision/geometry/field_part.hpp"

namespace mirobridge::config {

struct SceneFile;

/// One camera, as the lab file describes it.
struct LabCamera {
    vision::CaptureSettings capture;
    std::optional<Endpoint> ssl_vision;  ///< set if the source is another program's packets
    std::optional<double> height;        ///< m from the floor to the lens, by tape measure
    std::string intrinsics;              ///< a ROS `camera_info` or OpenCV YAML file; empty for none
    vision::FieldPart part = vision::FieldPart::whole;
};

struct RecordingSettings {
    std::string folder;  ///< for the runs that are kept unasked; by default `lab.recordings` beside `lab.yaml`
    double keep = 1000;  ///< MB that they may take together
    bool video = false;
};

/// A lab as two YAML texts that need no other file and no preset, so that they mean the same anywhere and later.
struct LabCopy {
    std::string lab;  ///< with `--set` applied, and without the passwords of cameras
    std::string calibration;
};

/// The user's lab file, with `--set` applied, and the measurements beside it.
struct Lab {
    std::string path;  ///< empty when there is no lab file
    Field field;
    std::string field_place;  ///< where the lab file names its field, as in "lab.yaml:3"; empty if it does not
    Team team = Team::blue;
    Side side = Side::left;
    std::vector<LabCamera> cameras;  ///< `camera` first, then `more_cameras`
    LabRadio radio;
    std::optional<LabRadio> opponent_radio;
    ControlSettings control;
    std::vector<int> real_in_mixed;  ///< the numbers of the robots that are real in `mixed` mode; empty for the team
    NetworkSettings network;
    ProgramSettings programs;
    SimurosotSettings simurosot;
    RecordingSettings recording;
    std::shared_ptr<const SceneFile> scene;  ///< null for a game
    PhysicsFile physics;
    Calibration calibration;

    std::string text;                            ///< the lab file as YAML, without its comments
    std::map<std::string, std::string> written;  ///< each value of that text, by its dotted key
    LabCopy copy;                                ///< for a recording
};

/// Reads and checks the lab file at `path`. With an empty path, everything has its default.
Lab load_lab(const std::string& path, const std::vector<std::string>& overrides = {});

/// The same, for `calibrate`: a lab file that does not exist yet reads as the defaults.
Lab load_lab_or_defaults(const std::string& path, const std::vector<std::string>& overrides = {});

/// A lab from documents that are already in memory.
Lab read_lab(const Value& document, const Value& calibration);

/// Whether its real robots go by their own sensors alone: it has no camera, and its scene has an mBot.
bool is_blind(const Lab& lab);

/// Camera number `index` of the lab. Throws an `Error` if the lab file lists fewer.
const LabCamera& camera_of(const Lab& lab, std::size_t index);

}  // namespace mirobridge::config
