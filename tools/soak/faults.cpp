#include "tools/soak/faults.hpp"

#include <array>
#include <csignal>

#include "tools/soak/site.hpp"

namespace mirobridge::soak {
namespace {

using enum Fault::Effect;

void stall_camera(Site& site, Random& /*random*/) {
    site.camera.stalled = true;
}

void resume_camera(Site& site) {
    site.camera.stalled = false;
}

/// A program can only hang on a question, and gets none at a restart, so the whistle is blown too.
void hang_strategy(Site& site, Random& /*random*/) {
    site.controller->signal_strategy(SIGSTOP);
    site.ask(R"({"do":"rule","kind":"resume"})");
}

void return_to_real(Site& site) {
    site.ask(R"({"do":"mode","mode":"real"})");
    site.simulating = false;
}

const std::array faults{
    Fault{.name = "a picture is late",
          .effect = stops,
          .deadline = Seconds(0.12),
          .shortest = Seconds(0.25),
          .longest = Seconds(0.45),
          .needs_wall_clock = true,
          .begin = stall_camera,
          .end = resume_camera},
    Fault{.name = "the camera stalls",
          .effect = disarms,
          .deadline = Seconds(0.12),
          .message = "the camera has stalled",
          .shortest = Seconds(0.8),
          .needs_wall_clock = true,
          .begin = stall_camera,
          .end = resume_camera},
    Fault{.name = "the camera is unplugged",
          .effect = disarms,
          .message = "camera.y4m: ",
          .needs_wall_clock = true,
          .begin = [](Site& site, Random& /*random*/) { site.camera.unplugged = true; },
          .end = [](Site& site) { site.camera.unplugged = false; }},
    Fault{.name = "the light changes",
          .longest = Seconds(15),
          .begin =
              [](Site& site, Random& random) {
                  site.camera.light = {random.uniform(0.4, 1.5), static_cast<int>(random.within(10))};
              },
          .end = [](Site& site) { site.camera.light = {}; }},
    Fault{.name = "the lights go out",
          .effect = stops,
          .deadline = Seconds(0.25),
          .shortest = Seconds(0.6),
          .begin = [](Site& site, Random& /*random*/) { site.camera.dark = true; },
          .end = [](Site& site) { site.camera.dark = false; }},
    Fault{.name = "a port vanishes",
          .effect = disarms,
          .message = "is lost",
          .begin = [](Site& site, Random& /*random*/) { site.radios.unplug(); },
          .end = [](Site& site) { site.radios.plug_in(); }},
    Fault{.name = "bytes are corrupted",
          .longest = Seconds(15),
          .begin = [](Site& site, Random& random) { site.radios.corruption = random.uniform(0.005, 0.2); },
          .end = [](Site& site) { site.radios.corruption = 0; }},
    Fault{.name = "the strategy crashes",
          .effect = disarms,
          .deadline = Seconds(0.12),
          .message = "crashed",
          .begin = [](Site& site, Random& /*random*/) { site.kill_strategy(); }},
    Fault{.name = "the strategy hangs",
          .effect = disarms,
          .deadline = Seconds(0.12),
          .message = "hung",
          .needs_wall_clock = true,
          .begin = hang_strategy},
    Fault{.name = "the controller freezes",
          .effect = disarms,
          .deadline = Seconds(0.2),
          .shortest = Seconds(0.4),
          .needs_wall_clock = true,
          .begin = [](Site& site, Random& /*random*/) { site.controller->set_frozen(true); },
          .end = [](Site& site) { site.controller->set_frozen(false); }},
    Fault{.name = "the guardian is killed",
          .effect = disarms,
          .deadline = Seconds(1),
          .message = "guardian process died",
          .needs_wall_clock = true,
          .begin = [](Site& site, Random& /*random*/) { site.controller->signal_guardian(SIGKILL); }},
    Fault{.name = "the disk fills",
          .message = "Not recording",
          .shortest = Seconds(2),
          .longest = Seconds(15),
          .begin = [](Site& site, Random& /*random*/) { site.controller->set_disk_full(true); },
          .end = [](Site& site) { site.controller->set_disk_full(false); }},
    Fault{.name = "the browser drops",
          .begin = [](Site& site, Random& /*random*/) { site.browser.reset(); },
          .end = [](Site& site) { site.connect_browser(); }},
    Fault{.name = "the browser drops while it drives",
          .effect = stops,
          .deadline = Seconds(0.3),
          .shortest = Seconds(0.6),
          .needs_wall_clock = true,
          .robot = 1,
          .begin =
              [](Site& site, Random& /*random*/) {
                  site.ask(R"({"do":"drive","team":"blue","number":1,"left":0.5,"right":-0.5})");
                  site.browser.reset();
              },
          .end = [](Site& site) { site.ask(R"({"do":"hand back"})"); }},
    Fault{.name = "the user stops",
          .effect = disarms,
          .message = ", stopped",
          .begin = [](Site& site, Random& /*random*/) { site.ask(R"({"do":"stop"})"); }},
    Fault{.name = "the mode flips to sim",
          .effect = disarms,
          .message = "Mode sim",
          .begin =
              [](Site& site, Random& /*random*/) {
                  site.ask(R"({"do":"mode","mode":"sim"})");
                  site.simulating = true;
              },
          .end = return_to_real},
    Fault{.name = "the mode flips to mixed",
          .effect = disarms,
          .message = "Mode mixed",
          .begin = [](Site& site, Random& /*random*/) { site.ask(R"({"do":"mode","mode":"mixed"})"); },
          .end = return_to_real},
};

}  // namespace

std::span<const Fault> all_faults() {
    return faults;
}

}  // namespace mirobridge::soak
