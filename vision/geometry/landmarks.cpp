#include "vision/geometry/landmarks.hpp"

#include <array>
#include <optional>

#include "vision/geometry/marks.hpp"

namespace mirobridge::vision {
namespace {

constexpr int landmark_reach = 8;  ///< grains each way
constexpr int most_each_way = 32;
constexpr int least_landmark_step = 14;

std::optional<Landmark> landmark_near(const Frame& frame, Landmark landmark) {
    const int offset = read_edge(frame, landmark).offset;
    landmark.x += offset * landmark.brighter_x;
    landmark.y += offset * landmark.brighter_y;
    const EdgeReading edge = read_edge(frame, landmark);
    if (edge.offset != 0 || edge.step < least_landmark_step || 2 * edge.runner_up > edge.step) return std::nullopt;
    return landmark;
}

}  // namespace

EdgeReading read_edge(const Frame& frame, const Landmark& landmark) {
    const int grain = landmark_grain(frame.width);
    const int dx = landmark.brighter_x * grain;
    const int dy = landmark.brighter_y * grain;
    const int room_x = std::abs(dx) * (landmark_reach + 1) + std::abs(dy);
    const int room_y = std::abs(dy) * (landmark_reach + 1) + std::abs(dx);
    EdgeReading edge;
    if (landmark.x < room_x || landmark.y < room_y || landmark.x + room_x >= frame.width ||
        landmark.y + room_y >= frame.height) {
        return edge;
    }
    std::array<int, 2 * landmark_reach + 3> levels{};
    for (int i = 0; i < std::ssize(levels); ++i) {
        const int x = landmark.x + (i - landmark_reach - 1) * dx;
        const int y = landmark.y + (i - landmark_reach - 1) * dy;
        levels[i] = (frame.y.at(x - dy, y - dx) + frame.y.at(x, y) + frame.y.at(x + dy, y + dx)) / 3;
        edge.darkest = std::min(edge.darkest, levels[i]);
        edge.brightest = std::max(edge.brightest, levels[i]);
    }
    const auto step_at = [&](int i) { return levels[i + landmark_reach + 2] - levels[i + landmark_reach]; };
    int best = 0;
    for (int i = -landmark_reach; i <= landmark_reach; ++i) best = step_at(i) > step_at(best) ? i : best;
    for (int i = -landmark_reach; i <= landmark_reach; ++i) {
        if (std::abs(i - best) > 2) edge.runner_up = std::max(edge.runner_up, step_at(i));
    }
    edge.offset = best * grain;
    edge.step = step_at(best);
    return edge;
}

std::vector<Landmark> choose_landmarks(const Frame& frame, const CameraModel& camera, const Field& field) {
    std::array<std::vector<Landmark>, 2> by_axis;
    for (const Mark& mark : marks_of(field, field.length / 50)) {
        if (!camera.shows(mark.point, 0)) continue;
        const Pixel at = camera.to_pixel(mark.point, 0);
        const Pixel across = camera.to_pixel(mark.point + mark.normal * 0.01, 0) - at;
        const int along_row = std::abs(across.x) > std::abs(across.y) ? 1 : 0;
        for (const int way : {1, -1}) {
            const auto landmark = landmark_near(
                frame, {static_cast<int>(at.x), static_cast<int>(at.y), way * along_row, way * (1 - along_row)});
            if (!landmark) continue;
            by_axis[along_row].push_back(*landmark);
            break;
        }
    }
    std::vector<Landmark> chosen;
    for (const std::vector<Landmark>& all : by_axis) {
        const std::size_t count = std::min<std::size_t>(all.size(), most_each_way);
        for (std::size_t i = 0; i < count; ++i) chosen.push_back(all[i * all.size() / count]);
    }
    return chosen;
}

}  // namespace mirobridge::vision
