#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <functional>

#include "core/random.hpp"
#include "studio.hpp"
#include "vision/detect/novelty.hpp"
#include "vision/detect/shrink.hpp"

namespace mirobridge::vision {
namespace {

void for_each_instruction_set(const std::function<void()>& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        hwy::GetChosenTarget().Update(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

void fill_with_noise(std::span<std::uint8_t> bytes, unsigned levels) {
    Random random(bytes.size());
    for (std::uint8_t& byte : bytes) byte = random.bits() % levels;
}

void expect_shrinks_equal(const Frame& frame, int factor, int rows) {
    const PixelBox box{2, 1, frame.width / factor, frame.height / factor};
    std::vector<PackedYuv> plain(static_cast<std::size_t>(box.right) * box.bottom);
    shrink_plain(frame, {factor, rows, box, plain.data(), box.right});
    for_each_instruction_set([&] {
        std::vector<PackedYuv> lanes(plain.size());
        shrink(frame, {factor, rows, box, lanes.data(), box.right});
        EXPECT_TRUE(lanes == plain) << "format " << static_cast<int>(frame.format) << ", width " << frame.width
                                    << ", factor " << factor << ", rows " << rows;
    });
}

TEST(Simd, ShrinkingEqualsThePlainVersionInEveryFormat) {
    using enum PixelFormat;
    for (const PixelFormat format : {yuyv, uyvy, nv12, yuv420, yuv422, yuv444}) {
        for (const int width : {320, 334, 331}) {
            Picture picture(format, width, 64);
            fill_with_noise(picture.bytes(), 256);
            for (int factor = 1; factor <= 32; factor *= 2) {
                for (int rows = 1; rows <= std::min(factor, 4); rows *= 2)
                    expect_shrinks_equal(picture.frame(), factor, rows);
            }
        }
    }
}

TEST(Simd, ShrinkingGivesTheMeanOfEachBlock) {
    Picture picture(PixelFormat::yuyv, 2, 2);
    std::ranges::copy(std::array<std::uint8_t, 8>{10, 100, 20, 200, 30, 110, 40, 220}, picture.bytes().begin());
    PackedYuv mean = 0;
    shrink(picture.frame(), {2, 2, {0, 0, 1, 1}, &mean, 1});
    EXPECT_EQ(mean, 25U | 105U << 16U | 210U << 24U);
}

TEST(Simd, NoveltyEqualsThePlainVersion) {
    constexpr int width = 75;
    constexpr int height = 30;
    constexpr int reach = 6;
    constexpr std::ptrdiff_t stride = width + 2 * (reach + 1) + 64;
    constexpr std::ptrdiff_t size = stride * (height + 2 * (reach + 1));
    constexpr std::ptrdiff_t start = (reach + 1) * (stride + 1);
    for (const unsigned levels : {40U, 256U}) {
        std::vector<std::uint8_t> cells(3 * size);
        fill_with_noise(cells, levels);
        std::vector<std::uint8_t> in_play(size);
        for (int row = 0; row < height; ++row) std::fill_n(&in_play[start + row * stride], width, 0xFF);
        const auto results_of = [&](void (*find)(const NoveltyJob&)) {
            std::vector<std::uint8_t> out(2 * size);
            find({&cells[start], &cells[size + start], &cells[2 * size + start], &in_play[start], &out[start],
                  &out[size + start], width, height, stride, reach});
            return out;
        };
        const std::vector<std::uint8_t> plain = results_of(find_novelty_plain);
        EXPECT_GT(std::count_if(plain.begin() + size, plain.end(), [](int peak) { return peak > 0; }), 20);
        for_each_instruction_set([&] { EXPECT_TRUE(results_of(find_novelty) == plain); });
    }
}

TEST(Simd, EveryInstructionSetNamesTheRobots) {
    test::Studio studio;
    std::vector<test::Placed> robots = test::two_teams();
    Detector detector = studio.taught(robots);
    for (test::Placed& robot : robots) robot.pose = turned_about_centre(robot.pose);
    const Frame frame = studio.film(robots);
    for_each_instruction_set([&] {
        detector.forget();
        const Detections& seen = detector.detect(frame);
        for (const test::Placed& robot : robots) EXPECT_TRUE(studio.names(seen, robot)) << name(robot.top.id);
    });
}

}  // namespace
}  // namespace mirobridge::vision
