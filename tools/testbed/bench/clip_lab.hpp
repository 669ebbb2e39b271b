#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <thread>

#include "config/lab.hpp"
#include "tools/testbed/bench/clip.hpp"
#include "tools/testbed/twin/radio_in.hpp"
#include "tools/testbed/twin/temporary_folder.hpp"
#include "tools/testbed/twin/video_out.hpp"

namespace mirobridge::bench {

/// A lab in a temporary folder, whose camera plays a clip into a pipe at 60 frames a second, and whose radio is a pty.
/// Unlike the twin it renders nothing, so it takes no more of the processor than a camera's driver would.
class ClipLab {
public:
    explicit ClipLab(const Clip& clip);
    ClipLab(const ClipLab&) = delete;
    ClipLab& operator=(const ClipLab&) = delete;

    const std::string& folder() const { return folder_.path(); }
    const config::Lab& lab() const { return lab_; }
    /// When one of the latest frames began to go into the pipe, by the number that its reader gives it.
    Seconds sent_at(std::int64_t frame) const { return sent_.at(static_cast<std::size_t>(frame) % sent_.size()); }
    /// In seconds, for each frame since the last call: from its first byte until the radio's answer, or the next frame.
    std::vector<double> take_answer_times();

private:
    void film(const std::stop_token& stop);

    twin::TemporaryFolder folder_{"bench"};
    config::Lab lab_;
    std::vector<vision::Picture> pictures_;
    std::optional<twin::VideoOut> video_;
    std::optional<twin::RadioIn> robots_;
    std::array<std::atomic<Seconds>, 256> sent_{};
    std::mutex mutex_;
    std::vector<double> answer_times_;
    std::jthread camera_;
};

}  // namespace mirobridge::bench
