#pragma once

#include "tools/testbed/soak/browser.hpp"
#include "tools/testbed/soak/camera.hpp"
#include "tools/testbed/soak/controller.hpp"
#include "tools/testbed/soak/radios.hpp"

namespace mirobridge::soak {

/// The twin, a controller that plays on it, and a browser on its console: all that a fault can touch.
class Site {
public:
    /// Starts `program` as the controller.
    Site(const twin::TwinSettings& settings, const std::string& program);

    /// The lab's time: the wall clock's, or in lockstep the video's.
    Seconds now() const;
    /// Lets one frame's time pass. Throws an `Error` if the controller has ended, or does not answer.
    void play_frame();
    /// Sends the console one of its page's messages, from a new browser if there is none.
    void ask(const std::string& message);
    /// The controller refuses an arming that comes right after a fault, by the wall clock. In lockstep the lab stands
    /// still meanwhile.
    void wait_out_reaction_time();
    void connect_browser();
    /// In lockstep it waits for the death too, which would otherwise take more lab time the busier the machine is.
    void kill_strategy();
    /// Has the controller quit, and hears its last frames.
    void end();

    twin::EmulatedLab lab;
    Inspector inspector;
    Camera camera;
    Radios radios;
    std::optional<Controller> controller;
    std::optional<Browser> browser;
    bool simulating = false;  ///< the controller has been sent to its simulator, and answers no frames

private:
    void play_frame_in_real_time();
    void play_frame_in_lockstep();

    bool lockstep_;
    Seconds period_;
    Seconds started_{};
};

}  // namespace mirobridge::soak
