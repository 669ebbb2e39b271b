#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <charconv>
#include <memory>

#include "commands.hpp"
#include "config/presets.hpp"
#include "config/radio_format.hpp"
#include "core/error.hpp"
#include "radio/format/decoder.hpp"
#include "radio/format/encoder.hpp"

namespace mirobridge::cli {
namespace {

struct Request {
    std::string format;
    std::vector<std::string> words;
    std::string team = "blue";
};

template <typename Number, typename... Base>
bool parse(std::string_view text, Number& number, Base... base) {
    if (text.starts_with('+')) text.remove_prefix(1);
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc{} && stop == text.data() + text.size();
}

radio::ValueCommand parse_command(std::string_view word) {
    const std::size_t colon = word.find(':');
    const std::size_t comma = word.find(',', colon);
    radio::ValueCommand command;
    if (comma == std::string_view::npos || !parse(word.substr(0, colon), command.address) ||
        !parse(word.substr(colon + 1, comma - colon - 1), command.values[0]) ||
        !parse(word.substr(comma + 1), command.values[1])) {
        throw UsageError(
            fmt::format("\"{}\" is not ID:A,B; give a robot and its two values, such as 0:100,-100", word));
    }
    return command;
}

void encode(const Request& request) {
    std::vector<radio::ValueCommand> commands;
    std::vector<int> addresses;
    for (const std::string& word : request.words) {
        commands.push_back(parse_command(word));
        addresses.push_back(commands.back().address);
    }
    const radio::Format format = config::load_radio_format(request.format);
    radio::check_addresses(format, addresses);
    for (const auto& [address, values] : commands) {
        const radio::Values sent = radio::within_limit(values, format);
        if (sent != values) {
            spdlog::warn("{}:{} is beyond what {} can carry, and is sent as {:g}", address, fmt::join(values, ","),
                         format.name, fmt::join(sent, ","));
        }
    }
    radio::Bytes wire;
    radio::Encoder encoder(format, request.team == "blue" ? Team::blue : Team::yellow);
    for (const radio::Bytes& frame : encoder.encode_values(commands)) radio::append(wire, frame);
    fmt::print("{:02x}\n", fmt::join(wire, " "));
}

radio::Bytes parse_hex(const std::vector<std::string>& words) {
    std::string digits = fmt::to_string(fmt::join(words, ""));
    std::erase(digits, ' ');
    radio::Bytes bytes((digits.size() + 1) / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::string_view pair = std::string_view(digits).substr(2 * i, 2);
        if (pair.size() != 2 || !parse(pair, bytes[i], 16)) {
            throw UsageError(fmt::format("\"{}\" is not a byte; give pairs of hex digits, such as 7e 64", pair));
        }
    }
    return bytes;
}

void decode(const Request& request) {
    const radio::Bytes wire = parse_hex(request.words);
    const radio::Format format = config::load_radio_format(request.format);
    radio::Decoder decoder(format, {0});
    const std::vector<radio::Heard> heard = decoder.feed(wire, true);
    if (heard.empty())
        throw Error(fmt::format("these bytes hold no frame of {}; compare them with `radio encode`", format.name));
    for (const radio::Heard& robot : heard) {
        if (robot.complete) fmt::print("{}:{:g},{:g}\n", robot.address, robot.values[0] + 0.0, robot.values[1] + 0.0);
    }
    if (decoder.skipped_bytes() > 0) spdlog::warn("skipped {} bytes that are in no frame", decoder.skipped_bytes());
}

void show_formats(const Request& request) {
    if (!request.format.empty()) return fmt::print("{}", config::preset_text("radios", request.format));
    for (const std::string& name : config::preset_names("radios")) {
        fmt::print("{:16}{}\n", name, config::load_radio_format(name).description);
    }
}

}  // namespace

void add_radio_command(Subcommand program) {
    const auto request = std::make_shared<Request>();
    Subcommand radio = program.group("radio", "Check a radio format, with no robots");

    Subcommand encoding = radio.subcommand("encode", "Print the bytes that robots would be sent");
    encoding.option("FORMAT", request->format, "A preset or a YAML file").required();
    encoding
        .option("ROBOTS", request->words, "ID:A,B is a robot and the format's own two values, usually left and right")
        .required();
    encoding.option("--team", request->team, "Whose robots they are").one_of({"blue", "yellow"});
    encoding.runs([request] { encode(*request); });

    Subcommand decoding = radio.subcommand("decode", "Print the commands that some bytes hold");
    decoding.option("FORMAT", request->format, "A preset or a YAML file").required();
    decoding.option("HEX", request->words, "The bytes, such as 7e 64 9c").required();
    decoding.runs([request] { decode(*request); });

    Subcommand formats = radio.subcommand("formats", "List the presets, or print one to start your own from");
    formats.option("PRESET", request->format, "The one to print");
    formats.runs([request] { show_formats(*request); });
}

}  // namespace mirobridge::cli
