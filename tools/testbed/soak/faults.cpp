#include "tools/testbed/soak/faults.hpp"

#include <array>
#include <csignal>

#include "core/referee/kick_off.hpp"
#include "tools/testbed/soak/site.hpp"

namespace mirobridge::soak {
namespace {

using enum InjectedFault::Effect;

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

/// The user stops, lines the robots up with the ball in the open, and starts again. Nothing can be told of a robot that
/// stands, or that another pushes.
void start_afresh(Site& site, Random& random) {
    site.ask(R"({"do":"stop"})");
    // The supervisor may just have stopped a robot, and this is the only arming that the fault gets.
    site.wait_out_reaction_time();
    for (const twin::EmulatedLab::Robot& robot : site.lab.robots()) {
        Pose pose = kick_off_pose(Field{}, robot.id.number, false);
        // A robot that jumps back and repeats its path exactly is the sign of a looping picture.
        pose.position += Vec2{random.within(0.01), random.within(0.05)};
        pose.heading = pose.heading + Angle::from_degrees(random.within(20));
        site.lab.put_robot(robot.id, robot.id.team == Team::blue ? pose : turned_about_centre(pose));
    }
    site.lab.put_ball({0, 0.3});
    site.ask(R"({"do":"rule","kind":"resume"})");
    site.ask(R"({"do":"arm"})");
}

template <int frames>
constexpr InjectedFault repeating_camera(std::string_view name, Seconds deadline) {
    return {.name = name,
            .effect = disarms,
            .deadline = deadline,
            .message = "picture",
            .alone = true,
            .begin =
                [](Site& site, Random& random) {
                    start_afresh(site, random);
                    site.camera.loop(frames);
                },
            .end = [](Site& site) { site.camera.loop(0); }};
}

/// `change` is undone by doing it again. Robot 1 is the one that always has work, so only it is sure to be found out.
template <void (*change)(Site&)>
constexpr InjectedFault wrong_robots(std::string_view name) {
    // Most take under 2 s, but a robot cannot be judged while it is against another.
    constexpr Seconds deadline{12};
    return {.name = name,
            .effect = disarms,
            .deadline = deadline,
            .message = "error: ",
            // The first message may be of another robot, and if the fault ended then, robot 1 would rightly play on.
            .shortest = deadline,
            .longest = deadline,
            .alone = true,
            .robot = 1,
            .begin =
                [](Site& site, Random& random) {
                    change(site);
                    start_afresh(site, random);
                },
            .end = change};
}

void reverse_motors(Site& site) {
    site.lab.rewire({Team::blue, 1}, {.reverse_left = true, .reverse_right = true});
}

void swap_motors(Site& site) {
    site.lab.rewire({Team::blue, 1}, {.swap = true});
}

void exchange_bodies(Site& site) {
    site.lab.exchange_radios({Team::blue, 1}, {Team::blue, 2});
}

void exchange_teams(Site& site) {
    for (int number = 0; number < Field{}.robots_per_team; ++number)
        site.lab.exchange_radios({Team::blue, number}, {Team::yellow, number});
}

const std::array fault_table{
    repeating_camera<1>("the picture freezes", Seconds(0.5)),
    repeating_camera<30>("the picture loops", Seconds(3)),
    wrong_robots<reverse_motors>("a robot's motors are reversed"),
    wrong_robots<swap_motors>("a robot's motors are swapped"),
    wrong_robots<exchange_bodies>("two bodies are exchanged"),
    wrong_robots<exchange_teams>("the radio reaches the other team"),
    InjectedFault{.name = "a picture is late",
                  .effect = stops,
                  .deadline = Seconds(0.12),
                  .shortest = Seconds(0.25),
                  .longest = Seconds(0.45),
                  .needs_wall_clock = true,
                  .begin = stall_camera,
                  .end = resume_camera},
    InjectedFault{.name = "the camera stalls",
                  .effect = disarms,
                  .deadline = Seconds(0.12),
                  .message = "the camera has stalled",
                  .shortest = Seconds(0.8),
                  .needs_wall_clock = true,
                  .begin = stall_camera,
                  .end = resume_camera},
    InjectedFault{.name = "the camera is unplugged",
                  .effect = disarms,
                  .message = "camera.y4m: ",
                  .needs_wall_clock = true,
                  .begin = [](Site& site, Random& /*random*/) { site.camera.unplugged = true; },
                  .end = [](Site& site) { site.camera.unplugged = false; }},
    InjectedFault{.name = "the light changes",
                  .longest = Seconds(15),
                  .begin =
                      [](Site& site, Random& random) {
                          site.camera.light = {random.uniform(0.4, 1.5), static_cast<int>(random.within(10))};
                      },
                  .end = [](Site& site) { site.camera.light = {}; }},
    InjectedFault{.name = "the lights go out",
                  .effect = stops,
                  .deadline = Seconds(0.25),
                  .shortest = Seconds(0.6),
                  .begin = [](Site& site, Random& /*random*/) { site.camera.dark = true; },
                  .end = [](Site& site) { site.camera.dark = false; }},
    InjectedFault{.name = "a port vanishes",
                  .effect = disarms,
                  .message = "is lost",
                  .begin = [](Site& site, Random& /*random*/) { site.radios.unplug(); },
                  .end = [](Site& site) { site.radios.plug_in(); }},
    InjectedFault{.name = "bytes are corrupted",
                  .longest = Seconds(15),
                  .begin = [](Site& site, Random& random) { site.radios.corruption = random.uniform(0.005, 0.2); },
                  .end = [](Site& site) { site.radios.corruption = 0; }},
    InjectedFault{.name = "the strategy crashes",
                  .effect = disarms,
                  .deadline = Seconds(0.12),
                  .message = "crashed",
                  .begin = [](Site& site, Random& /*random*/) { site.kill_strategy(); }},
    InjectedFault{.name = "the strategy hangs",
                  .effect = disarms,
                  .deadline = Seconds(0.12),
                  .message = "hung",
                  .needs_wall_clock = true,
                  .begin = hang_strategy},
    InjectedFault{.name = "the controller freezes",
                  .effect = disarms,
                  .deadline = Seconds(0.2),
                  .shortest = Seconds(0.4),
                  .needs_wall_clock = true,
                  .begin = [](Site& site, Random& /*random*/) { site.controller->set_frozen(true); },
                  .end = [](Site& site) { site.controller->set_frozen(false); }},
    InjectedFault{.name = "the guardian is killed",
                  .effect = disarms,
                  .deadline = Seconds(1),
                  .message = "guardian process died",
                  .needs_wall_clock = true,
                  .begin = [](Site& site, Random& /*random*/) { site.controller->signal_guardian(SIGKILL); }},
    InjectedFault{.name = "the disk fills",
                  .message = "Not recording",
                  .shortest = Seconds(2),
                  .longest = Seconds(15),
                  .begin = [](Site& site, Random& /*random*/) { site.controller->set_disk_full(true); },
                  .end = [](Site& site) { site.controller->set_disk_full(false); }},
    InjectedFault{.name = "the browser drops",
                  .begin = [](Site& site, Random& /*random*/) { site.browser.reset(); },
                  .end = [](Site& site) { site.connect_browser(); }},
    InjectedFault{.name = "the browser drops while it drives",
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
    InjectedFault{.name = "the user stops",
                  .effect = disarms,
                  .message = ", stopped",
                  .begin = [](Site& site, Random& /*random*/) { site.ask(R"({"do":"stop"})"); }},
    InjectedFault{.name = "the mode flips to sim",
                  .effect = disarms,
                  .message = "Mode sim",
                  .begin =
                      [](Site& site, Random& /*random*/) {
                          site.ask(R"({"do":"mode","mode":"sim"})");
                          site.simulating = true;
                      },
                  .end = return_to_real},
    InjectedFault{.name = "the mode flips to mixed",
                  .effect = disarms,
                  .message = "Mode mixed",
                  .begin = [](Site& site, Random& /*random*/) { site.ask(R"({"do":"mode","mode":"mixed"})"); },
                  .end = return_to_real},
};

}  // namespace

std::span<const InjectedFault> all_faults() {
    return fault_table;
}

}  // namespace mirobridge::soak
