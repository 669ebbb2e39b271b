#include <filesystem>

#include "tests/lab/twin_process.hpp"
#include "tools/sdk/kit/simurosot/screen.hpp"
#include "workshop.hpp"

namespace mirobridge::test {
namespace {

class Simurosot : public Workshop {
protected:
    /// A 5-a-side source that has its own `Environment`, and `rest` after it.
    static std::string five_a_side(const std::string& rest) {
        return "struct Robot { double x, y, z, rotation, left, right; }; struct Environment { Robot home[5]; };\n" +
               rest;
    }
};

TEST_F(Simurosot, TheScreenHasYDownAndAnglesClockwise) {
    const Field field{.length = 4, .width = 2.8};
    const simurosot::ScreenPose top_left = simurosot::on_screen(field, {{-2, 1.4}, Angle::from_degrees(30)});
    EXPECT_EQ(std::tuple(top_left.x, top_left.y, top_left.angle), std::tuple(65, 95, -30));
    const simurosot::ScreenPose bottom_right = simurosot::on_screen(field, {{2, -1.4}});
    EXPECT_EQ(std::pair(bottom_right.x, bottom_right.y), std::pair(965, 723));
}

TEST_F(Simurosot, TheLargestCommandsMeanTheTopSpeedAndTheTopSpin) {
    const auto speeds = [](double left, double right) {
        return commanded_speeds({left, right}, simurosot::League::eleven_a_side, {2, 20}, {.speed = 3, .track = 0.1});
    };
    EXPECT_EQ(speeds(127, 500), (WheelSpeeds{2, 2}));
    EXPECT_EQ(speeds(-127, 127), (WheelSpeeds{-1, 1}));
}

TEST_F(Simurosot, CyclesComeAtTheRateThatIsSetOrOnceAFrame) {
    for (const auto& [rate, expected] : {std::pair{25, 250}, {60, 600}, {100, 600}}) {
        simurosot::Cadence cadence(rate);
        int cycles = 0;
        for (int frame = 0; frame < 600; ++frame)
            cycles += cadence.is_due(Seconds(frame / 60.0 + frame % 2 * 0.002)) ? 1 : 0;
        EXPECT_NEAR(cycles, expected, 1) << rate;
    }
}

TEST_F(Simurosot, TheElevenASideExampleScoresFromEitherId) {
    const std::string example = source_path("examples/simurosot-11/StrategySystem.cpp");
    for (const std::string side : {"right", "left"}) {
        const std::string lab = folder.write("lab.yaml", "field: simurosot-11\nsimurosot: {side: " + side + "}");
        const Outcome outcome = match(example, 60, {"--lab", lab});
        ASSERT_EQ(outcome.status, 0) << outcome.errors;
        EXPECT_GT(number_after(outcome.output, "\"home\":"), number_after(outcome.output, "\"away\":")) << side;
    }
}

TEST_F(Simurosot, TheFiveASideExampleIsFoundToDefendTheLeftAndScores) {
    const Outcome outcome = match(source_path("examples/simurosot-5"), 60, {"--field", "mirosot-middle"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_GT(number_after(outcome.output, "\"home\":"), number_after(outcome.output, "\"away\":"));
}

TEST_F(Simurosot, VisualCpp6SourcesMeanWhatTheyMeantThere) {
    std::filesystem::create_directories(folder.path("Inc"));
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string("#pragma once\r\nchar message[9]; int Twice(int);\r\n")) utf16 += {letter, 0};
    folder.write("Inc/TOOLS.H", utf16);
    folder.write("Tools.CPP", "#include \"inc\\tools.h\"\nint Twice(int n) { return 2 * n; }\nint NoReturn() {}\x1A");
    folder.write("Unfinished.cpp", "this never compiled");
    const std::string source = five_a_side(
        "#include \"StdAfx.h\"\r\n#include <WinSock2.h>\r\n#include <Windows.h>\r\n"
        "#include <iostream.h>\r\n#include \".\\INC\\Tools.h\"\r\n"
        "int NoReturn(); double y1 = 3; int round(double x) { return 7; }\r\n"
        "extern \"C\" __declspec(dllexport) void Strategy(Environment* env) {\r\n"
        "    static calls = 0;\r\n"
        "    int zero = 0, unset, sum = 1; // a GBK letter that ends in a backslash: \xD5\x5C\r\n"
        "    sum += 10;\r\n"
        "    for (int i = 0; i < 9; i++) if (i == 4) break;\r\n"
        "    NoReturn();\r\n"
        "    SetWindowTextA(GetActiveWindow(), \"Us\"); SetWindowText(FindWindow(NULL, L\"Robot Soccer\"), "
        "L\"Us\");\r\n"
        "    if (calls++ == 0) sum /= zero;\r\n"
        "    cout << \"got \" << sum << ' ' << i << ' ' << Twice(unset + 2) << ' ' << max(y1, 2) << ' ' << round(0.1) "
        "<< endl;\r\n"
        "}\r\n");
    folder.write("Strategy.cpp", source);
    const Outcome outcome = match(folder.path(), 1, {"--field", "mirosot-middle"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_CONTAINS(outcome.errors, "got 11 4 4 3 7");
    EXPECT_CONTAINS(outcome.errors, "divided by zero");
    EXPECT_EQ(folder.read("Strategy.cpp"), source);
}

TEST_F(Simurosot, ASourceForTheLaterFiveASideSimulatorGetsCentimetres) {
    folder.write("Team.cpp",
                 five_a_side(R"(void RunStrategy(Environment* env) { printf("keeper at %f\n", env->home[0].x); })"));
    const Outcome outcome = match(folder.path(), 1, {"--field", "mirosot-middle"});
    EXPECT_NEAR(number_after(outcome.errors, "keeper at "), 212.5, 7.5) << "in the right-hand goal area";
}

TEST_F(Simurosot, FilesThatItWritesAreKeptOutsideTheCacheAndTheProject) {
    folder.write("Team.cpp", five_a_side(R"(void RunStrategy(Environment*) { fclose(fopen("learnt.txt", "w")); })"));
    const Outcome outcome = match(folder.path(), 1, {"--field", "mirosot-middle"});
    const std::string project = std::filesystem::canonical(folder.path());
    EXPECT_TRUE(std::filesystem::exists(data.path("mirobridge/strategy-files" + project + "/learnt.txt")))
        << outcome.errors;
    EXPECT_FALSE(std::filesystem::exists(folder.path("learnt.txt")));
}

TEST_F(Simurosot, AMistakeIsShownAtItsLineInTheOriginal) {
    folder.write("Strategy.cpp", five_a_side("/* two\r\nlines */\r\nvoid Strategy(Environment* env) { env->away; }"));
    const Outcome outcome = match(folder.path(), 1);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.errors, folder.path("Strategy.cpp") + ":4:");
}

TEST_F(Simurosot, AFolderWithTwoTeamsIsRefusedWithTheirNames) {
    for (const char* name : {"blue.cpp", "yellow.cpp"})
        folder.write(name, five_a_side("void Strategy(Environment* env) {}"));
    EXPECT_CONTAINS(match(folder.path(), 1).errors, "name one, such as " + folder.path("blue.cpp"));
}

}  // namespace
}  // namespace mirobridge::test
