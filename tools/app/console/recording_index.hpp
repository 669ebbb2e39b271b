#pragma once

#include <memory>
#include <mutex>

#include "config/lab.hpp"
#include "tools/app/console/download.hpp"
#include "tools/app/recording/kept_runs.hpp"
#include "tools/app/recording/playback.hpp"
#include "tools/app/set_up/discovery.hpp"

namespace mirobridge::console {

/// The recordings that a browser may open: the lab's kept runs, those in its folders, and those of `--record`.
/// The page names one by an id from the list, so it reaches no other file.
class RecordingIndex {
public:
    /// From any thread. All else is for one thread, which may wait for the disk.
    void start(const config::Lab& lab, set_up::Folders folders, const std::string& recorded_to);

    /// `path` is empty for the list, and otherwise `/ID`, `/ID/csv`, or `/ID/moment/TIME` and likewise `trail` and
    /// `picture`. Throws an `Error` for anything else.
    Download fetch(const std::string& path);

    /// Throws an `Error` if it was recorded on a field of another size than the lab's.
    runtime::request::StartFrom start_from(const std::string& id, Seconds time);

private:
    struct Places {
        config::Lab lab;
        set_up::Folders folders;
        std::vector<std::string> files;
    };

    Places places() const;
    std::vector<recording::KeptFile> list() const;
    std::string path_of(const std::string& id) const;
    recording::Playback& open(const std::string& id);

    mutable std::mutex mutex_;
    Places places_;

    std::string open_id_;
    std::unique_ptr<recording::Playback> open_;
};

}  // namespace mirobridge::console
