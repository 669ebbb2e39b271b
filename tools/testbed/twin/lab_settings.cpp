#include "tools/testbed/twin/lab_settings.hpp"

#include <algorithm>
#include <numeric>

#include "core/random.hpp"

namespace mirobridge::twin {

Secrets draw_secrets(const LabSettings& settings) {
    Secrets secrets;
    Random camera(settings.seed, 20);
    const bool webcam = settings.camera == CameraKind::webcam;
    secrets.delay = Seconds(webcam ? camera.uniform(0.1, 0.15) : camera.uniform(0.03, 0.07));
    secrets.exposure = Seconds(webcam ? camera.uniform(0.01, 0.02) : camera.uniform(0.002, 0.004));
    if (webcam) secrets.readout = Seconds(camera.uniform(0.021, 0.029));

    Random link(settings.seed, 25);
    const bool wifi = settings.link == LinkKind::wifi;
    secrets.loss = wifi ? link.uniform(0.04, 0.1) : link.uniform(0.02, 0.06);
    if (wifi) {
        secrets.jitter = Seconds(link.uniform(0.025, 0.04));
        secrets.burst = Seconds(link.uniform(0.04, 0.08));
    }

    Random surfaces(settings.seed, 26);
    secrets.ball = {.deceleration = surfaces.uniform(0.12, 0.45) * settings.rolling_resistance,
                    .wall_bounce = std::min(0.95, surfaces.uniform(0.45, 0.75) * settings.wall_bounce),
                    .robot_bounce = surfaces.uniform(0.3, 0.6),
                    .floor_bounce = surfaces.uniform(0.45, 0.7),
                    .floor_friction = surfaces.uniform(0.15, 0.35),
                    .wall_friction = surfaces.uniform(0.1, 0.3),
                    .robot_friction = surfaces.uniform(0.1, 0.35)};
    secrets.chassis_friction = surfaces.uniform(0.2, 0.4);
    secrets.chassis_bounce = surfaces.uniform(0.05, 0.25);
    return secrets;
}

int address_of(const LabSettings& settings, int body) {
    std::vector<int> addresses(max_robots_per_team);
    std::iota(addresses.begin(), addresses.end(), 0);
    Random random(settings.seed, 21);
    for (auto left = static_cast<std::size_t>(settings.field.robots_per_team); settings.miswired && left > 1; --left) {
        std::swap(addresses[left - 1], addresses[random.bits() % left]);
    }
    return addresses.at(body);
}

}  // namespace mirobridge::twin
