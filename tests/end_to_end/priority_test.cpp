#include "tools/os/priority.hpp"

#include <gtest/gtest.h>
#include <sched.h>

#include <thread>

#include "tests/support/process.hpp"

namespace mirobridge::test {
namespace {

int priority_of(int thread) {
    sched_param parameter{};
    ::sched_getparam(thread, &parameter);
    return parameter.sched_priority;
}

TEST(RealTimePriority, TheGuardianOutranksTheLoopWhichStepsDownWhileItIsBusy) {
    if (!os::may_use_real_time()) GTEST_SKIP() << "this user may not use real-time priority";
    const Process guardian({"run", "--headless"});
    const Process camera({"run", "--headless"});
    const os::FramePath path{{camera.pid()}, guardian.pid()};
    {
        os::RealTimePriority priority;
        priority.renew(Seconds(0), Seconds(0), {});
        EXPECT_EQ(priority_of(0), 0);

        priority.renew(Seconds(1), Seconds(0.1), path);
        EXPECT_GT(priority_of(guardian.pid()), priority_of(0));
        EXPECT_GT(priority_of(0), priority_of(camera.pid()));
        EXPECT_GT(priority_of(camera.pid()), 0);
        std::thread([] { EXPECT_EQ(priority_of(0), 0); }).join();

        priority.renew(Seconds(2), Seconds(1), path);
        EXPECT_EQ(priority_of(0), 0);
        EXPECT_EQ(priority_of(camera.pid()), 0);
        EXPECT_GT(priority_of(guardian.pid()), 0);

        priority.renew(Seconds(3), Seconds(1.1), path);
        EXPECT_GT(priority_of(0), 0);
    }
    EXPECT_EQ(priority_of(0), 0);
}

}  // namespace
}  // namespace mirobridge::test
