#include "tools/app/console/admission.hpp"

#include <gtest/gtest.h>

#include "tools/app/runtime/keyboard.hpp"

namespace mirobridge {
namespace {

TEST(Admission, OnLoopbackOnlyItsOwnNamesAndItsOwnPageAreAnswered) {
    const console::Admission admission{"127.0.0.1"};
    EXPECT_FALSE(admission.refusal("127.0.0.1:8750", "", "/"));
    EXPECT_FALSE(admission.refusal("LocalHost:9000", "http://localhost:9000", "/live"));
    EXPECT_FALSE(admission.refusal("[::1]:8750", "http://[::1]:8750", "/live"));
    for (const char* host : {"", "other.example:8750", "localhost.other.example", "192.0.2.1:8750"}) {
        EXPECT_TRUE(admission.refusal(host, "", "/")) << host;
    }
    for (const char* origin :
         {"null", "http://other.example", "http://127.0.0.1:9999", "http://127.0.0.1:8750.other.example"}) {
        EXPECT_TRUE(admission.refusal("127.0.0.1:8750", origin, "/live")) << origin;
    }
}

TEST(Admission, BeyondLoopbackEveryAddressNeedsAFreshToken) {
    EXPECT_EQ(console::token_for("127.0.0.1", false), "");
    EXPECT_EQ(console::token_for("::1", false), "");
    for (const char* address : {"0.0.0.0", "::", "192.0.2.1"}) {
        EXPECT_EQ(console::token_for(address, false).size(), 32U);
        EXPECT_NE(console::token_for(address, false), console::token_for(address, false));
    }
    const console::Admission admission{"0.0.0.0", "c0ffee"};
    EXPECT_FALSE(admission.refusal("bench.local:8750", "http://bench.local:8750", "/c0ffee/live"));
    EXPECT_TRUE(admission.refusal("bench.local:8750", "http://other.example", "/c0ffee/live"));
    for (const char* target : {"", "/", "/live", "/c0ffe/live", "/c0ffeee/live", "/data/offer?/c0ffee/"}) {
        EXPECT_TRUE(admission.refusal("192.0.2.1:8750", "", target)) << target;
    }
}

TEST(RateLimit, ABusyPageIsNeverCutOffButAFloodIs) {
    console::RateLimit limit;
    for (int i = 0; i < 6000; ++i) ASSERT_TRUE(limit.allows(Seconds(i / 100.0)));
    int allowed = 0;
    while (limit.allows(Seconds(60))) ++allowed;
    EXPECT_EQ(allowed, 400);
}

TEST(Keyboard, OnlyALoneAArmsButASpaceAnywhereStops) {
    EXPECT_TRUE(runtime::is<runtime::request::Arm>(runtime::request_for_keys("A")));
    EXPECT_TRUE(runtime::is<runtime::request::Switch>(runtime::request_for_keys("s")));
    EXPECT_TRUE(runtime::is<runtime::request::Rule>(runtime::request_for_keys("g")));
    EXPECT_FALSE(runtime::request_for_keys("\x1b[A"));
    EXPECT_TRUE(runtime::is<runtime::request::Stop>(runtime::request_for_keys("a pasted line")));
}

}  // namespace
}  // namespace mirobridge
