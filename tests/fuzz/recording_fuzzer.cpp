// A recording, through all that reads one. An input that does not start as MCAP does is taken as a single message.
#include <filesystem>

#include "harness.hpp"
#include "tests/support/scratch.hpp"
#include "tools/app/recording/channels.hpp"
#include "tools/app/recording/csv.hpp"
#include "tools/app/recording/decoding.hpp"
#include "tools/app/recording/encoding.hpp"
#include "tools/app/recording/foxglove.hpp"
#include "tools/app/recording/mcap_reader.hpp"
#include "tools/app/recording/mcap_writer.hpp"
#include "tools/app/recording/playback.hpp"
#include "tools/app/recording/replay.hpp"
#include "tools/app/runtime/message_parts.hpp"

namespace mirobridge::fuzz {
namespace {

using namespace recording;
using Messages = std::vector<std::pair<Channel, std::string>>;

/// Two cycles with every kind of input.
Messages messages() {
    const RobotId id{Team::blue, 1};
    const World world{.ball = BallState{}, .robots = {{{{{0.1, 0.2}}}, id}}, .unidentified = {{}}};
    stored::World stored_world;
    runtime::write(world, stored_world);
    stored::Status status;
    status.set_mode("mixed");
    status.set_arming("armed");
    status.set_phase("placing");
    status.set_blue_side("left");
    runtime::write(Command{id}, *status.add_robots()->mutable_command());
    status.mutable_robots(0)->set_battery(7.4F);
    status.add_drawings()->set_shape("dot");
    runtime::write(Call{}, *status.mutable_call());
    runtime::Cycle cycle{
        .before = {input::Enter{Mode::mixed, {id}}, input::Arm{true},
                   input::SetStrategy{Team::blue, input::SetStrategy::Kind::outside, "client"},
                   input::SetStrategy{Team::yellow, input::SetStrategy::Kind::built_in, "chaser"}},
        .ticked = true,
        .observation = {.ball = Vec2{0.3, 0.1}, .robots = {{id, {{0.1, 0.2}}}}, .unidentified = {{1, 0}}}};
    cycle.answers.blue = {Orders{}, Places{Pose{}}, {}, {true}};
    Messages all;
    for (const int number : {0, 1}) {
        all.insert(all.end(), {{Channel::inputs, encode_inputs(cycle, number, {})},
                               {Channel::observation, encode(cycle.observation)},
                               {Channel::commands, encode(std::vector<Command>{{id}})},
                               {Channel::world, stored_world.SerializeAsString()},
                               {Channel::status, status.SerializeAsString()},
                               {Channel::events, encode_note("goal", "Goal")}});
        cycle.observation.time += Seconds(0.02);
        cycle.before = {input::Place{world}, input::Manual{ManualCommand{id, {1, 1}, Pose{}}}};
        cycle.during = {Ruling{Ruling::Kind::restart, Team::blue, RestartKind::free_ball, Vec2{0.1, 0.1}}};
        cycle.answers.blue.orders->at(1) = {0.5, 0.5};
    }
    return all;
}

mcap::Metadata metadata() {
    return {{version_key, "1"}, {part_key, "1"}, {origin_key, "0"}};
}

std::string as_we_write_it() {
    const test::Scratch folder;
    mcap::Writer file(folder.path("seed.mcap"), "");
    file.add_metadata(about, metadata());
    for (const char* name : {lab_attachment, calibration_attachment}) file.add_attachment(name, "", 0, "");
    for (const ChannelDefinition& channel : channels) file.add_channel(channel.topic, "", "");
    const mcap::ChannelId camera = file.add_channel(camera_topic(0), "", "");
    for (const auto& [channel, bytes] : messages()) file.add_message(static_cast<mcap::ChannelId>(channel), 0, bytes);
    file.flush();
    file.add_message(camera, 1000, foxglove::image("jpeg", 0, 1000));
    file.finish();
    // With no checksum, the summary can be changed.
    std::string bytes = folder.read("seed.mcap");
    return bytes.replace(bytes.size() - mcap::magic.size() - 4, 4, 4, '\0');
}

std::string number(std::uint64_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

std::string record(mcap::Op op, const std::string& content) {
    return static_cast<char>(op) + number(content.size(), 8) + content;
}

/// With no compression and no checksum, which would hide the messages from a fuzzer.
std::string in_the_open() {
    std::string records;
    for (const auto& [channel, bytes] : messages())
        records += record(mcap::Op::message, number(static_cast<int>(channel), 2) + std::string(20, '\0') + bytes);
    const std::string whole = as_we_write_it();
    const std::uint64_t first_chunk = mcap::Reader(as_file(whole)).chunks().front().offset;
    const std::string size = number(records.size(), 8);
    return whole.substr(0, first_chunk) +
           record(mcap::Op::chunk, std::string(16, '\0') + size + std::string(8, '\0') + size + records);
}

void try_file(const std::string& path) {
    std::optional<Playback> file;
    if (!accepts([&] { file.emplace(path); })) return;
    require(file->start() <= file->end(), "a recording starts before it ends");
    accepts([&] { file->at(file->end()); });
    accepts([&] { file->events(); });
    accepts([&] { file->has_pictures() && file->picture_at(file->end()); });
    accepts([&] {
        write_csv(*file, [](std::string_view row) {
            require(row.find_first_of("\r\n") == row.size() - 2, "a row of CSV is one line");
        });
    });
    accepts([&] { replay(path); });
}

void try_message(std::string_view bytes) {
    std::string again;
    if (accepts([&] { again = encode(decode_observation(bytes)); }))
        require(encode(decode_observation(again)) == again, "an observation is kept exactly");
    runtime::Cycle cycle;
    if (accepts([&] { decode_inputs(bytes, cycle); })) decode_inputs(encode_inputs(cycle, 0, {}), cycle);
    accepts([&] { decode_commands(bytes); });
    accepts([&] { decode_status(bytes, {}); });
    accepts([&] { decode_status({}, bytes); });
    accepts([&] { decode_event(bytes); });
    require(foxglove::jpeg_in(bytes).size() <= bytes.size(), "a picture is part of its message");
}

}  // namespace

std::vector<std::string> seeds() {
    std::vector<std::string> all{as_we_write_it(), in_the_open()};
    for (const std::string& file : all) {
        Playback(as_file(file)).at({});
        require(replay(as_file(file)).cycles > 0, "a seed can be replayed");
    }
    for (const auto& [channel, bytes] : messages()) all.push_back(bytes);
    return all;
}

void try_input(std::string_view input) {
    input.starts_with(mcap::magic) ? try_file(as_file(input)) : try_message(input);
}

}  // namespace mirobridge::fuzz
