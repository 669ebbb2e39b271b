// Calls into each library, so that each has to link: prints the width of a picture, and the bytes of a radio frame.
#include <cstdio>

#include "config/radio_format.hpp"
#include "radio/format/encoder.hpp"
#include "radio/link/port_list.hpp"
#include "sim/physics.hpp"
#include "vision/capture/capture.hpp"

int main(int argc, char** argv) {
    using namespace mirobridge;
    if (argc != 2) return static_cast<int>(radio::list_ports().size());
    sim::Physics(Field{}, BallModel{}, nullptr).step(Seconds(0.01));
    radio::Encoder encoder(config::load_radio_format("team-int8"), Team::blue);
    std::printf("%d %zu\n", vision::grab_frame({.source = argv[1]}, 0).frame().width,
                encoder.encode({{{0, {1, 1}}}}).at(0).size());
}
