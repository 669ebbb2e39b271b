#include "speed_control.h"

#include "frames.h"

int32_t mb_within(int32_t value, int32_t limit) {
    if (value > limit) return limit;
    return value < -limit ? -limit : value;
}

void mb_control_speed(MbSpeedControl* control, MbGains gains, int16_t target, int16_t measured, uint16_t elapsed_ms) {
    if (target == 0) {
        control->integral = 0;
        control->correction = 0;
        return;
    }
    const int32_t error = (int32_t)target - measured;
    const int32_t duty = (int32_t)target + control->correction;
    const bool winds_up = (duty >= MB_FULL_SPEED && error > 0) || (duty <= -MB_FULL_SPEED && error < 0);
    if (!winds_up) {
        const int32_t step = error * gains.integral_per_second * mb_within(elapsed_ms, 100);
        control->integral = mb_within(control->integral + step, (int32_t)gains.most_correction * 1000);
    }
    const int32_t correction = error * gains.proportional_percent / 100 + control->integral / 1000;
    control->correction = (int16_t)mb_within(correction, gains.most_correction);
}

int16_t mb_controlled_duty(const MbSpeedControl* control, int16_t target) {
    return (int16_t)(target == 0 ? 0 : mb_within((int32_t)target + control->correction, MB_FULL_SPEED));
}
