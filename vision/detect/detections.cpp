#include "vision/detect/detections.hpp"

namespace mirobridge::vision {

void to_observation(const Detections& detections, Observation& observation) {
    observation.time = detections.time;
    observation.ball = detections.ball ? std::optional(detections.ball->position) : std::nullopt;
    observation.robots.clear();
    observation.unidentified.clear();
    for (const DetectedRobot& robot : detections.robots) {
        if (robot.number) {
            observation.robots.push_back({{robot.team, *robot.number}, robot.pose});
        } else {
            observation.unidentified.push_back(robot.pose.position);
        }
    }
}

}  // namespace mirobridge::vision
