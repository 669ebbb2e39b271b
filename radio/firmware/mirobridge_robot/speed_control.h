// Holds one wheel at its commanded speed. Speeds and duties are in thousandths of full.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int16_t proportional_percent;  ///< duty for each unit of speed error
    int16_t integral_per_second;   ///< the same, for each second that the error lasts
    int16_t most_correction;       ///< so that a loose or reversed encoder cannot turn a crawl into full speed
} MbGains;

/// Start it as all zeros.
typedef struct {
    int32_t integral;  ///< in millionths of full duty
    int16_t correction;
} MbSpeedControl;

/// Takes in the speed that was measured over the last `elapsed_ms`.
void mb_control_speed(MbSpeedControl* control, MbGains gains, int16_t target, int16_t measured, uint16_t elapsed_ms);

/// The duty for `target`. For a target of 0 it is 0, whatever the encoder says.
int16_t mb_controlled_duty(const MbSpeedControl* control, int16_t target);

/// `value`, kept from -`limit` to `limit`.
int32_t mb_within(int32_t value, int32_t limit);

#ifdef __cplusplus
}
#endif
