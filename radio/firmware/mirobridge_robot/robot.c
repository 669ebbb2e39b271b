#include "robot.h"

bool mb_robot_hear(MbRobot* robot, uint8_t byte, uint32_t now_ms) {
    MbCommand command;
    if (!mb_receive(&robot->receiver, byte, robot->identity, &command)) return false;

    // A radio that is stuck repeating one frame must not keep the robot going. A stop is always obeyed.
    if (robot->has_sequence && command.sequence == robot->sequence) {
        if (command.wheels.left == 0 && command.wheels.right == 0) robot->target = command.wheels;
        return false;
    }
    if (robot->linked) robot->lost_frames = (uint8_t)(robot->lost_frames + command.sequence - robot->sequence - 1);
    robot->linked = robot->has_sequence = true;
    robot->sequence = command.sequence;
    robot->heard_at_ms = now_ms;
    robot->target = command.wheels;
    return command.sequence % MB_REPORT_SLOTS == robot->identity.address % MB_REPORT_SLOTS;
}

static int16_t speed_from(const MbRobot* robot, int16_t counts, uint16_t elapsed_ms) {
    const int32_t counts_a_second = mb_within((int32_t)counts * 1000 / elapsed_ms, INT32_MAX / MB_FULL_SPEED);
    return (int16_t)mb_within(counts_a_second * MB_FULL_SPEED / (int32_t)robot->full_speed_counts, 2 * MB_FULL_SPEED);
}

void mb_robot_count(MbRobot* robot, int16_t left_counts, int16_t right_counts, uint16_t elapsed_ms) {
    if (robot->full_speed_counts == 0 || elapsed_ms == 0) return;
    robot->measured.left = speed_from(robot, left_counts, elapsed_ms);
    robot->measured.right = speed_from(robot, right_counts, elapsed_ms);
    mb_control_speed(&robot->left, robot->gains, robot->target.left, robot->measured.left, elapsed_ms);
    mb_control_speed(&robot->right, robot->gains, robot->target.right, robot->measured.right, elapsed_ms);
}

MbWheels mb_robot_duty(MbRobot* robot, uint32_t now_ms) {
    if (robot->linked && now_ms - robot->heard_at_ms >= MB_TIMEOUT_MS) {
        robot->linked = false;
        robot->target.left = robot->target.right = 0;
    }
    const MbWheels duty = {mb_controlled_duty(&robot->left, robot->target.left),
                           mb_controlled_duty(&robot->right, robot->target.right)};
    return duty;
}

void mb_robot_report(const MbRobot* robot, uint16_t battery_mv, uint8_t wire[MB_REPORT_SIZE]) {
    const MbWheels wheels = robot->full_speed_counts == 0 ? robot->target : robot->measured;
    const MbReport report = {
        battery_mv,
        {(int16_t)mb_within(wheels.left, MB_FULL_SPEED), (int16_t)mb_within(wheels.right, MB_FULL_SPEED)},
        robot->lost_frames};
    mb_write_report(robot->identity, report, wire);
}
