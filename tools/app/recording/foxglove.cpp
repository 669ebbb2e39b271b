#include "tools/app/recording/foxglove.hpp"

#include <google/protobuf/io/coded_stream.h>

#include <array>
#include <bit>
#include <span>
#include "tools/app/recording/decoding.hpp"

namespace mirobridge::recording::foxglove {
namespace {

using google::protobuf::io::CodedOutputStream;

enum class WireType : std::uint32_t { varint, fixed64, bytes };

constexpr std::uint32_t tag(std::uint32_t field, WireType type) {
    return field << 3U | static_cast<std::uint32_t>(type);
}

/// A message, by the field numbers of foxglove.proto. Generated classes would need protobuf's full runtime, for the
/// sake of its timestamp.
class Message {
public:
    Message& whole(std::uint32_t field, std::uint64_t value) {
        varint(tag(field, WireType::varint));
        varint(value);
        return *this;
    }
    /// Rounded to what can be seen, which leaves zeros that compress away.
    Message& real(std::uint32_t field, double value) {
        constexpr double steps = 4096;
        std::array<std::uint8_t, 8> bytes{};
        CodedOutputStream::WriteLittleEndian64ToArray(std::bit_cast<std::uint64_t>(std::round(value * steps) / steps),
                                                      bytes.data());
        varint(tag(field, WireType::fixed64));
        append(bytes);
        return *this;
    }
    Message& text(std::uint32_t field, std::string_view value) {
        varint(tag(field, WireType::bytes));
        varint(value.size());
        bytes_.append(value);
        return *this;
    }
    Message& part(std::uint32_t field, const Message& value) { return text(field, value.bytes_); }

    const std::string& bytes() const { return bytes_; }

private:
    void varint(std::uint64_t value) {
        std::array<std::uint8_t, 10> bytes{};
        append({bytes.data(), CodedOutputStream::WriteVarint64ToArray(value, bytes.data())});
    }
    void append(std::span<const std::uint8_t> bytes) {
        bytes_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }

    std::string bytes_;
};

// Fields of SceneUpdate, SceneEntity and CompressedImage.
constexpr std::uint32_t entities = 2;
constexpr std::uint32_t cubes = 8;
constexpr std::uint32_t spheres = 9;
constexpr std::uint32_t lines = 11;
constexpr std::uint32_t texts = 13;
constexpr std::uint32_t image_data = 2;

enum class LineType { strip, loop, list };

struct Colour {
    double red, green, blue;
};

constexpr Colour grey{0.6, 0.6, 0.6};
constexpr Colour orange{1, 0.5, 0.1};
constexpr Colour green{0.3, 0.8, 0.5};
constexpr Colour black{0, 0, 0};
constexpr PerTeam<Colour> team_colours{{0.3, 0.55, 1}, {1, 0.85, 0.2}};

Message timestamp(mcap::Time time) {
    constexpr mcap::Time second = 1'000'000'000;
    return Message().whole(1, time / second).whole(2, time % second);
}

Message vector(Vec2 place, double z) {
    return Message().real(1, place.x).real(2, place.y).real(3, z);
}

Message colour(const Colour& value) {
    return Message().real(1, value.red).real(2, value.green).real(3, value.blue).real(4, 1);
}

Message pose(const Pose& place, double z) {
    const double half = place.heading.radians() / 2;
    return Message()
        .part(1, vector(place.position, z))
        .part(2, Message().real(3, std::sin(half)).real(4, std::cos(half)));
}

/// A cube or a sphere, with `air` beneath it.
Message solid(const Pose& place, double width, double height, const Colour& paint, double air = 0) {
    return Message()
        .part(1, pose(place, air + height / 2))
        .part(2, vector({width, width}, height))
        .part(3, colour(paint));
}

Message line(LineType type, std::span<const Vec2> points, double thickness, const Colour& paint) {
    Message message;
    message.whole(1, static_cast<std::uint64_t>(type)).part(2, pose({}, 0)).real(3, thickness).part(6, colour(paint));
    for (const Vec2 point : points) message.part(5, vector(point, 0));
    return message;
}

/// Upright when the robot faces up, so that it shows the heading too.
Message number_on(const RobotState& robot, const Field& field) {
    const Pose place{robot.pose.position, robot.pose.heading - Angle::from_degrees(90)};
    return Message()
        .part(1, pose(place, 1.02 * field.robot_height))
        .real(3, 0.7 * field.robot_size)
        .part(5, colour(black))
        .text(6, std::to_string(robot.id.number));
}

Message entity(std::string_view id, mcap::Time time) {
    return Message().part(1, timestamp(time)).text(2, "field").text(3, id);
}

}  // namespace

std::string field_scene(const Field& field, const Scene* scene, mcap::Time time) {
    std::vector<Vec2> painted;
    for (const Segment& segment : painted_lines(field)) painted.insert(painted.end(), {segment.from, segment.to});
    Message markings = entity("field", time);
    markings.part(lines, line(LineType::loop, wall_outline(field), std::max(3 * field.line_width, 0.009), grey));
    markings.part(lines, line(LineType::list, painted, field.line_width, grey));
    if (scene != nullptr) {
        for (const Shape& obstacle : scene->obstacles)
            markings.part(lines, line(LineType::loop, outline_of(obstacle), 0.009, grey));
        for (const FloorLine& tape : scene->lines)
            markings.part(lines, line(LineType::strip, tape.points, tape.width, grey));
    }
    return Message().part(entities, markings).bytes();
}

std::string play_scene(const stored::Status& status, const Field& field, mcap::Time time) {
    const World world = world_in(status.world());
    Message play = entity("play", time);
    for (const RobotState& robot : world.robots) {
        play.part(cubes, solid(robot.pose, field.robot_size, field.robot_height, team_colours[robot.id.team]));
        play.part(texts, number_on(robot, field));
    }
    for (const UnidentifiedRobot& robot : world.unidentified) {
        play.part(cubes, solid({robot.position}, field.robot_size, field.robot_height, grey));
    }
    if (world.ball)
        play.part(spheres, solid({world.ball->position}, 2 * field.ball_radius, 2 * field.ball_radius, orange,
                                 world.ball->height));
    const auto add_points = [](const google::protobuf::RepeatedField<float>& numbers, std::vector<Vec2>& points) {
        for (int i = 0; i + 1 < numbers.size(); i += 2) points.push_back({numbers[i], numbers[i + 1]});
    };
    std::vector<Vec2> ball_path;
    add_points(status.ball_path(), ball_path);
    if (ball_path.size() > 1) play.part(lines, line(LineType::strip, ball_path, field.line_width, orange));
    std::vector<Vec2> drawn;
    for (const stored::Drawing& drawing : status.drawings()) {
        if (drawing.shape() == "line" || drawing.shape() == "arrow") add_points(drawing.points(), drawn);
    }
    if (!drawn.empty()) play.part(lines, line(LineType::list, drawn, field.line_width, green));
    return Message().part(entities, play).bytes();
}

std::string log(const Notice& notice, mcap::Time time) {
    const std::uint64_t level = notice.level == Notice::Level::news      ? 2
                                : notice.level == Notice::Level::warning ? 3
                                                                         : 4;
    return Message().part(1, timestamp(time)).whole(2, level).text(3, notice.text).text(4, "mirobridge").bytes();
}

std::string image(std::string_view jpeg, std::size_t camera, mcap::Time time) {
    const std::string frame = std::string("camera_").append(std::to_string(camera));
    return Message().part(1, timestamp(time)).text(image_data, jpeg).text(3, "jpeg").text(4, frame).bytes();
}

std::string_view jpeg_in(std::string_view image) {
    google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(image.data()),
                                              static_cast<int>(image.size()));
    // Every field of an image has a length.
    for (std::uint32_t found = 0, size = 0; (found = in.ReadTag()) != 0 && in.ReadVarint32(&size);) {
        const auto start = static_cast<std::size_t>(in.CurrentPosition());
        if (size > image.size() - start) break;
        if (found == tag(image_data, WireType::bytes)) return image.substr(start, size);
        in.Skip(static_cast<int>(size));
    }
    return {};
}

}  // namespace mirobridge::recording::foxglove
