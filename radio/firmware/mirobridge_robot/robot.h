// All that a robot does between its radio and its motors, in portable C. Time is an argument, and may wrap around.
#pragma once

#include "frames.h"
#include "speed_control.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MB_TIMEOUT_MS = 200,
    MB_CONTROL_PERIOD_MS = 10,
    MB_REPORT_SLOTS = 16,  ///< a robot answers one frame in this many, so that no two robots talk at once
};

/// Start it as all zeros, and then set `identity`. For speed control, set `full_speed_counts` and `gains` too.
typedef struct {
    MbIdentity identity;
    uint32_t full_speed_counts;  ///< encoder counts a second at full speed; 0 for no encoders
    MbGains gains;

    MbReceiver receiver;
    bool linked;  ///< a command has come within the timeout
    bool has_sequence;
    uint8_t sequence;
    uint8_t lost_frames;
    uint32_t heard_at_ms;
    MbWheels target;
    MbWheels measured;
    MbSpeedControl left;
    MbSpeedControl right;
} MbRobot;

/// Takes one byte from the radio. True if it is now this robot's turn to report.
bool mb_robot_hear(MbRobot* robot, uint8_t byte, uint32_t now_ms);

/// Takes the encoder counts of the last `elapsed_ms`, about every MB_CONTROL_PERIOD_MS.
void mb_robot_count(MbRobot* robot, int16_t left_counts, int16_t right_counts, uint16_t elapsed_ms);

/// What the motors are to get now. Call it all the time: it is also what applies the timeout.
MbWheels mb_robot_duty(MbRobot* robot, uint32_t now_ms);

/// Without encoders, the wheel speeds in it are the commanded ones.
void mb_robot_report(const MbRobot* robot, uint16_t battery_mv, uint8_t wire[MB_REPORT_SIZE]);

#ifdef __cplusplus
}
#endif
