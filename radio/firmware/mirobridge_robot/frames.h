// The bytes of the `mirobridge` radio format, as config/presets/radios/mirobridge.yaml describes them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MB_FULL_SPEED = 1000,
    MB_LONGEST_FRAME = 2 + 32 * 4 + 2,  ///< header, 32 robots and CRC, once unstuffed
    MB_REPORT_SIZE = 13,                ///< on the wire
};

/// In thousandths of full speed, positive forward.
typedef struct {
    int16_t left;
    int16_t right;
} MbWheels;

typedef struct {
    uint8_t address;
    bool yellow;
} MbIdentity;

typedef struct {
    uint8_t sequence;
    MbWheels wheels;
} MbCommand;

typedef struct {
    uint16_t battery_mv;
    MbWheels wheels;
    uint8_t lost_frames;
} MbReport;

/// Undoes COBS byte by byte. Start it as all zeros.
typedef struct {
    uint8_t frame[MB_LONGEST_FRAME];
    uint8_t size;
    uint8_t left_in_block;
    bool started;
    bool overflowed;
} MbReceiver;

/// True if `byte` ends a sound frame with a command for `robot`, which is then put in `command`.
bool mb_receive(MbReceiver* receiver, uint8_t byte, MbIdentity robot, MbCommand* command);

void mb_write_report(MbIdentity robot, MbReport report, uint8_t wire[MB_REPORT_SIZE]);

#ifdef __cplusplus
}
#endif
