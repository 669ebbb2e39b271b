#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/lab.hpp"

// The folder in which runs are kept unasked. A run is a row of parts, `2026-03-14_18.30.05-1.mcap` and so on. One in
// which nothing was real ends in `-sim.mcap`, and one in which no real robot was driven in `-idle.mcap`.
namespace mirobridge::recording {

/// The most that happened in a part, in rising order of worth.
enum class Activity { simulated, idle, driven };

struct KeptFile {
    std::string path;
    std::string name;  ///< without its folder
    std::uint64_t bytes = 0;
    Activity activity = Activity::driven;
};

/// The recordings in `lab.recording.folder`, the newest first. It opens none of them.
std::vector<KeptFile> kept_recordings(const config::Lab& lab);

/// The files of parts 1 to `part` of the run that `path` is that part of, or none unless they are all there.
std::vector<std::string> parts_up_to(const std::string& path, int part);

/// Names the parts of one run, and keeps the folder within its limit. It deletes only files that it could have named.
class KeptRun {
public:
    explicit KeptRun(const config::RecordingSettings& settings);

    /// The most that a part may take, in bytes.
    std::uint64_t part_size() const;
    /// Makes room for a whole part, but never at the cost of a match. Throws an `Error` if the folder cannot be made.
    std::string next_path(Activity activity);
    /// Renames the open part if this is more than has happened in it so far, and makes room for a match.
    void note(Activity activity);

private:
    void make_room() const;

    std::string folder_;
    std::uint64_t limit_;
    std::string run_;
    int part_ = 0;
    Activity activity_ = Activity::simulated;
    std::string open_;
    std::string previous_;
};

}  // namespace mirobridge::recording
