// Every kind of file that a person may write, saved in the ways that editors save, and with the slips that people make.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "config/calibration_file.hpp"
#include "config/camera_calibration.hpp"
#include "config/field_file.hpp"
#include "config/intrinsics.hpp"
#include "config/lab_change.hpp"
#include "config/motor_calibration.hpp"
#include "config/presets.hpp"
#include "config/radio_format.hpp"
#include "config/rules_file.hpp"
#include "config/scene_file.hpp"
#include "config/team_file.hpp"
#include "config/top_designs.hpp"
#include "config/yaml.hpp"
#include "radio/format/encoder.hpp"
#include "tests/support/scratch.hpp"

namespace mirobridge::config {
namespace {

using test::error_of;

/// Each of these reads a file, and says what came of it.
std::string lab_in(const std::string& path) {
    const Lab lab = load_lab(path);
    return fmt::format("{} {} {} {}", name(lab.team), lab.field.length, *lab.cameras[0].height,
                       lab.radio.link.format.baud);
}

std::string calibration_in(const std::string& path) {
    const Lab lab = load_lab_or_defaults(path.substr(0, path.rfind(".calibration")) + ".yaml");
    return fmt::format("{} {}", lab.calibration.ball.get().deceleration, lab.calibration.ball.get().wall_bounce) +
           to_yaml(to_value(lab.calibration.motors.get()));
}

std::string field_in(const std::string& path) {
    return to_yaml(to_value(load_field(path)));
}

std::string rules_in(const std::string& path) {
    return to_yaml(to_value(load_rules(path)));
}

std::string format_in(const std::string& path) {
    const radio::Format format = load_radio_format(path);
    const radio::Bytes frame = radio::Encoder(format, Team::yellow).encode({{{2, {0.5, -1}}}}).at(0);
    return fmt::format("{} {:02x}", *format.full_speed, fmt::join(frame, " "));
}

std::string scene_in(const std::string& path) {
    const SceneFile file = scene_named_by(path, Team::blue, {});
    return fmt::format("{} {} {}", file.field.length, file.scene.robots.at(0).size.x, file.scene.goals.at(0).radius);
}

std::string team_in(const std::string& path) {
    const TeamSettings team = load_team(path);
    const Slot& slot = team.formations.at(3).defending.at(0);
    return fmt::format("{} {} {} {}", team.passing.enabled, static_cast<int>(slot.job), slot.at.x, slot.aside);
}

std::string intrinsics_in(const std::string& path) {
    const vision::CameraModel lens = load_intrinsics(path);
    return fmt::format("{} {} {} {}", lens.width, lens.height, lens.focal_x, lens.k1);
}

std::string tops_in(const std::string& path) {
    const std::vector<vision::TopDesign> tops = load_top_designs(path);
    return fmt::format("{} {} {}", tops.size(), tops.at(0).size, tops.at(0).patches.size());
}

struct Kind {
    const char* name;
    std::string (*read)(const std::string&);
    std::string text;
    std::string meaning;      ///< part of what `read` has to say
    std::string measure;      ///< of the text, as in "length: 1.5"; it ends its line
    std::string wrong_unit;   ///< the same in another unit
    bool has_version = true;  ///< intrinsics are other programs' files
};

void PrintTo(const Kind& kind, std::ostream* out) {
    *out << kind.name;
}

const std::vector<Kind> kinds{
    {"lab", lab_in, "team: yellow\nfield: mirosot-middle\nradio: {format: team-int8}\ncamera:\n  height: 2.5\n",
     "yellow 2.2 2.5 38400", "height: 2.5", "height: 250"},
    {"calibration", calibration_in, "motors: {fronts: {blue: {1: 0.02}}}\nball:\n  wall_bounce: 0.45\n", "0.25 0.45",
     "wall_bounce: 0.45", "wall_bounce: 45"},
    {"field", field_in, "goal: {width: 0.4, depth: 0.1}\nwidth: 1.3\nlength: 1.5\n", "length: 1.5", "length: 1.5",
     "length: 150"},
    {"rules", rules_in, "pushing: never\ndefenders: {gives: free-kick}\ndead_ball:\n  radius: 0.25\n", "radius: 0.25",
     "radius: 0.25", "radius: 25"},
    {"format", format_in,
     "range: 100\nfull_speed: 1.5\nframe:\n  - {value: team, codes: {blue: 1, yellow: 0xfe}}\n"
     "  - {value: left, as: int8}\n  - {value: right, as: int16le}\n  - {value: checksum, method: xor}\n",
     "1.5 fe 32 9c ff af", "full_speed: 1.5", "full_speed: 1500"},
    {"scene", scene_in, "floor: [3, 2]\nrobots: [{at: [0, 0], kind: mbot}]\ngoals:\n  - at: [1, 0]\n    radius: 0.35\n",
     " 0.35", "radius: 0.35", "radius: 35"},
    {"team", team_in,
     "passing: {enabled: false}\nformations:\n  3:\n    defending:\n      - job: mark\n        at: [-0.5, 0]\n"
     "        aside: 0.15\n",
     "false 1 -0.5 0.15", "aside: 0.15", "aside: 15"},
    {"intrinsics", intrinsics_in,
     "%YAML:1.0\nimage_width: 640\nimage_height: 480\ncamera_matrix:\n  data: [610.5, 0, 320, 0, 610, 240, 0, 0, 1]\n"
     "distortion_coefficients: [-0.25, 0.1, 0, 0, 0]\n",
     "640 480 610.5 -0.25", "image_height: 480", "image_height: 0.0036", false},
    {"tops", tops_in,
     "size: 0.08\nbackground: red\ncolours: {red: [255, 0, 0], blue: [0, 0, 255], yellow: [255, 255, 0]}\n"
     "team_patch: [0, -0.03, 0.03, 0.03]\nnumber_patches: [[-0.03, 0, 0, 0.03]]\nnumbers: [[blue], [yellow]]\n",
     "4 0.08 2", "size: 0.08", "size: 80"},
};

std::string replaced(std::string text, std::string_view old, std::string_view with) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
        text.replace(at, old.size(), with);
    return text;
}

std::string in_capitals(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

/// `start`, and then ASCII `text`.
std::string as_utf16(std::u16string start, const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : start.append(text.begin(), text.end())) {
        const std::string pair{static_cast<char>(unit), static_cast<char>(unit >> 8)};
        bytes += big_endian ? std::string(pair.rbegin(), pair.rend()) : pair;
    }
    return bytes;
}

/// The ways of saving that keep each line's number.
std::vector<std::pair<std::string, std::string>> savings_of(const std::string& text) {
    const std::string windows = replaced(text, "\n", "\r\n");
    return {{"as it is", text},
            {"BOM", "\uFEFF" + text},
            {"CRLF", windows},
            {"CR", replaced(text, "\n", "\r")},
            {"UTF-16 LE", as_utf16(u"\uFEFF", windows, false)},
            {"UTF-16 BE", as_utf16(u"\uFEFF", text, true)},
            {"UTF-16 LE with no BOM", as_utf16(u"", text, false)},
            {"UTF-16 BE with no BOM", as_utf16(u"", text, true)}};
}

class SavedFile : public testing::TestWithParam<Kind> {
protected:
    std::string read(const std::string& bytes) {
        std::filesystem::create_directory(scratch.path("Équipe 1"));
        return kind.read(scratch.write(file, bytes));
    }

    /// With `slip` in place of the measure, however it is saved. It is `lines_down` from there.
    void expect_refusal(const std::string& slip, const std::string& cure, int lines_down = 0) {
        const std::string before = kind.text.substr(0, kind.text.find(kind.measure));
        const std::string place = fmt::format("{}:{}: ", file, std::ranges::count(before, '\n') + 1 + lines_down);
        for (const auto& [way, bytes] : savings_of(replaced(kind.text, kind.measure, slip))) {
            const std::string message = error_of([&, &saved = bytes] { read(saved); });
            EXPECT_CONTAINS(message, place) << way;
            EXPECT_CONTAINS(message, cure) << way;
        }
    }

    const Kind& kind = GetParam();
    const std::string file = std::string("Équipe 1/ma vidéo.") + kind.name + ".yaml";
    test::Scratch scratch;
};

TEST_P(SavedFile, ReadsTheSameHoweverItWasSaved) {
    const std::string meaning = read(kind.text);
    EXPECT_CONTAINS(meaning, kind.meaning);
    for (const auto& [way, bytes] : savings_of(kind.text)) EXPECT_EQ(read(bytes), meaning) << way;
    EXPECT_EQ(read(in_capitals(kind.text)), meaning);
    EXPECT_EQ(read("\n \n" + replaced(kind.text, "\n", " \n\n\t\n")), meaning);
    EXPECT_EQ(read(kind.text.substr(0, kind.text.size() - 1)), meaning);
    EXPECT_EQ(read(kind.text + "# m/s\xb2 in Windows-1252\n"), meaning);
    EXPECT_EQ(read(as_utf16(u"\uFEFF# Ċà 足球 \U0001F916\n", kind.text, false)), meaning);
}

TEST_P(SavedFile, ATabIsNamedWithItsLine) {
    expect_refusal("\t" + kind.measure, "indented with a tab; use spaces");
}

TEST_P(SavedFile, ARepeatedKeyIsNamedWithItsLine) {
    const std::size_t start = kind.text.find(kind.measure);
    const std::string indent(start - (kind.text.rfind('\n', start) + 1), ' ');
    expect_refusal(kind.measure + "\n" + indent + in_capitals(kind.measure), "is given twice", 1);
}

TEST_P(SavedFile, AValueInAnotherUnitIsNamedWithItsLineAndRange) {
    expect_refusal(kind.wrong_unit, "number from ");
}

TEST_P(SavedFile, ADecimalCommaIsNamedWithItsLine) {
    if (kind.has_version) return expect_refusal(replaced(kind.measure, ".", ","), "write decimals with a point");
    for (const auto& [number, line] : {std::pair{"610.5", ":5: "}, {"-0.25", ":6: "}}) {
        const std::string text = replaced(kind.text, number, replaced(number, ".", ","));
        const std::string message = error_of([&] { read(text); });
        EXPECT_CONTAINS(message, file + line);
        EXPECT_CONTAINS(message, "write decimals with a point");
    }
}

TEST_P(SavedFile, OneOfANewerVersionIsRefusedAndOneThatIsNoTextToo) {
    EXPECT_CONTAINS(error_of([&] { read({"PK\x03\x04\x14\0\0\0", 8}); }), file + ": this is not text");
    EXPECT_CONTAINS(error_of([&] { read(as_utf16(u"\uFEFF", kind.text, false) + "x"); }), "save it as UTF-8");
    if (!kind.has_version) return;
    EXPECT_EQ(read("version: 1\n" + kind.text), read(kind.text));
    EXPECT_CONTAINS(error_of([&] { read("hologram: on\nversion: 2\n" + kind.text); }),
                    file + ":2: version is 2, and this mirobridge reads up to 1; use a newer mirobridge");
}

INSTANTIATE_TEST_SUITE_P(EachKind, SavedFile, testing::ValuesIn(kinds), testing::PrintToStringParamName());

TEST(SavedFiles, ADecimalCommaWithinBracketsIsNotTakenForTwoNumbers) {
    const auto refusal = [](const std::string& line) {
        return error_of([&] { read_field(parse_yaml("length: 2\nwidth: 2\n" + line, "f.yaml")); });
    };
    EXPECT_CONTAINS(refusal("goal: {width: 0,4, depth: 0,4}"),
                    "f.yaml:3: goal.width is \"0,4\"; write decimals with a point, as in 0.4");
    EXPECT_CONTAINS(
        refusal("free_ball_mark: [0,3, 0,2]\ngoal: {width: 0.4, depth: 0.1}"),
        "f.yaml:3: free_ball_mark is a list of 4; give a list of 2 numbers, and write decimals with a point");
}

TEST(SavedFiles, AChangeToALabFileKeepsItsEncoding) {
    const test::Scratch scratch;
    for (const bool big_endian : {false, true}) {
        const std::string path = scratch.write("lab.yaml", as_utf16(u"\uFEFF# é\r\n", "team: blue\r\n", big_endian));
        change_lab(path, "team", "yellow");
        EXPECT_EQ(scratch.read("lab.yaml"), as_utf16(u"\uFEFF# é\r\n", "team: yellow\r\n", big_endian));
    }
}

TEST(SavedFiles, OneOfANewerVersionIsNeverWrittenTo) {
    const test::Scratch scratch;
    const std::string newer = "version: 2\n";
    const std::string lab = scratch.write("lab.yaml", newer);
    scratch.write("lab.calibration.yaml", newer);
    EXPECT_CONTAINS(error_of([&] { update_calibration(lab, [](Value& file) { file.set("ball", Value::map()); }); }),
                    "use a newer mirobridge");
    EXPECT_EQ(scratch.read("lab.calibration.yaml"), newer);
    std::filesystem::remove(scratch.path("lab.calibration.yaml"));
    EXPECT_CONTAINS(error_of([&] { change_lab(lab, "team", "yellow"); }), "use a newer mirobridge");
    EXPECT_EQ(scratch.read("lab.yaml"), newer);
}

}  // namespace
}  // namespace mirobridge::config
