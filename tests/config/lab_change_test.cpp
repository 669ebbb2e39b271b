#include <gtest/gtest.h>

#include "config/files.hpp"
#include "config/lab.hpp"
#include "config/lab_change.hpp"
#include "config/yaml_edit.hpp"
#include "tests/support/scratch.hpp"

namespace mirobridge::config {
namespace {

TEST(LabChange, OnlyTheValueChangesInEachLayout) {
    struct Case {
        const char* before;
        const char* key;
        Value value;
        const char* after;
    };
    for (const Case& one : std::vector<Case>{
             {"# é\nteam: blue   # ours\n", "team", "yellow", "# é\nteam: yellow   # ours\n"},
             {"Radio:\n  Port: 'it''s' # a\n", "radio.port", "b", "Radio:\n  Port: b # a\n"},
             {"radio:\n  port: \"a\\\"b\"\n", "radio.port", "c #d", "radio:\n  port: \"c #d\"\n"},
             {"radio:  # ours\n  # port: a\nteam: blue\n", "radio.port", "b",
              "radio:  # ours\n  port: b\n  # port: a\nteam: blue\n"},
             {"radio:\n    port: a # b\n    roster:\n      0: 1\n", "radio.baud", 9600,
              "radio:\n    port: a # b\n    baud: 9600\n    roster:\n      0: 1\n"},
             {"radio: {port: a}\n", "radio.ports.2", "b,c", "radio: {ports: {2: \"b,c\"}, port: a}\n"},
             {"field: # none yet\n", "field", "f", "field: f # none yet\n"},
             {"camera: ~\n", "camera.rate", 50, "camera:\n  rate: 50\n"},
             {"camera: {gain: 3}\n", "camera.gain", {}, "camera: {gain: null}\n"},
             {"camera:\n  size: [1, 2] # s\n", "camera.size", Value::list({3, 4}), "camera:\n  size: [3, 4] # s\n"},
             {"more_cameras:\n  - source: a\n  - source: b\n", "more_cameras.1.gain", 2,
              "more_cameras:\n  - source: a\n  - source: b\n    gain: 2\n"},
             {"\uFEFFteam: blue\r\n# end", "radio.port", "a", "\uFEFFteam: blue\r\n# end\r\nradio:\r\n  port: a\r\n"},
             {"side: left\n\t\n\t# ours\nteam: blue\n", "team", "yellow", "side: left\n\t\n\t# ours\nteam: yellow\n"},
             {"more-cameras:\n  - source: a\n", "more_cameras.0.source", "b", "more-cameras:\n  - source: b\n"},
             {"# only a note\n", "team", "blue", "# only a note\nteam: blue\n"},
         }) {
        EXPECT_EQ(with_key_set(one.before, "lab.yaml", one.key, one.value), one.after);
    }
}

TEST(LabChange, AChangeThatWouldReachAnotherKeyOrLoseOneIsRefused) {
    const auto refusal = [](const char* text, const char* key) {
        return test::error_of([&] { with_key_set(text, "lab.yaml", key, "x"); });
    };
    EXPECT_CONTAINS(refusal("radio: &r\n  port: a\nopponent_radio: *r\n", "radio.port"), "set it to x in an editor");
    EXPECT_CONTAINS(refusal("field:\n  length: 2\n", "field"), "lab.yaml: field is written in a way");
}

TEST(LabChange, AValueThatWouldNotLoadLeavesTheFileAsItWas) {
    const test::Scratch scratch;
    const std::string path = scratch.path("lab.yaml");
    EXPECT_CONTAINS(test::error_of([&] { change_lab(path, "radio.baud", "fast"); }), "radio.baud is \"fast\"");
    EXPECT_FALSE(file_exists(path));

    change_lab(path, "team", "yellow");
    const std::string before = scratch.read("lab.yaml");
    EXPECT_CONTAINS(test::error_of([&] { change_lab(path, "camera.exposure", 7); }), "camera.exposure is \"7\"");
    EXPECT_EQ(scratch.read("lab.yaml"), before);
    EXPECT_EQ(load_lab(path).team, Team::yellow);
}

}  // namespace
}  // namespace mirobridge::config
