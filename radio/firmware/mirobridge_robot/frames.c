#include "frames.h"

enum { REPORT_BIT = 0x80, YELLOW_BIT = 0x40, COUNT_BITS = 0x3F, HEADER_SIZE = 2, ROBOT_SIZE = 4, CRC_SIZE = 2 };

/// CRC-16/CCITT-FALSE. Over a frame that ends with its own CRC, it is 0.
static uint16_t crc_of(const uint8_t* bytes, uint8_t size) {
    uint16_t crc = 0xFFFF;
    for (uint8_t i = 0; i < size; ++i) {
        crc ^= (uint16_t)((uint16_t)bytes[i] << 8);
        for (uint8_t bit = 0; bit < 8; ++bit) crc = (uint16_t)((crc & 0x8000) ? (crc << 1) ^ 0x1021 : crc << 1);
    }
    return crc;
}

static int16_t from_twelve_bits(int16_t bits) {
    return (int16_t)(bits >= 0x800 ? bits - 0x1000 : bits);
}

static bool is_a_speed(int16_t value) {
    return value >= -MB_FULL_SPEED && value <= MB_FULL_SPEED;
}

static bool find_command(const uint8_t* frame, uint8_t size, MbIdentity robot, MbCommand* command) {
    if (size < HEADER_SIZE + CRC_SIZE || (frame[0] & ~COUNT_BITS) != (robot.yellow ? YELLOW_BIT : 0)) return false;
    if (size != HEADER_SIZE + (frame[0] & COUNT_BITS) * ROBOT_SIZE + CRC_SIZE || crc_of(frame, size) != 0) return false;
    for (const uint8_t* entry = frame + HEADER_SIZE; entry < frame + size - CRC_SIZE; entry += ROBOT_SIZE) {
        if (entry[0] != robot.address) continue;
        command->sequence = frame[1];
        command->wheels.left = from_twelve_bits((int16_t)(entry[1] << 4 | entry[2] >> 4));
        command->wheels.right = from_twelve_bits((int16_t)((entry[2] & 0x0F) << 8 | entry[3]));
        return is_a_speed(command->wheels.left) && is_a_speed(command->wheels.right);
    }
    return false;
}

static void keep(MbReceiver* receiver, uint8_t byte) {
    if (receiver->size < MB_LONGEST_FRAME) {
        receiver->frame[receiver->size++] = byte;
    } else {
        receiver->overflowed = true;
    }
}

bool mb_receive(MbReceiver* receiver, uint8_t byte, MbIdentity robot, MbCommand* command) {
    if (byte == 0) {
        const bool whole = receiver->left_in_block == 0 && !receiver->overflowed;
        const bool found = whole && find_command(receiver->frame, receiver->size, robot, command);
        receiver->size = receiver->left_in_block = 0;
        receiver->started = receiver->overflowed = false;
        return found;
    }
    if (receiver->left_in_block > 0) {
        keep(receiver, byte);
        --receiver->left_in_block;
    } else {
        // No frame is long enough for a full block of 254, so every block but the last ends with a zero.
        if (receiver->started) keep(receiver, 0);
        receiver->started = true;
        receiver->left_in_block = (uint8_t)(byte - 1);
    }
    return false;
}

void mb_write_report(MbIdentity robot, MbReport report, uint8_t wire[MB_REPORT_SIZE]) {
    const uint16_t left = (uint16_t)report.wheels.left;
    const uint16_t right = (uint16_t)report.wheels.right;
    uint8_t* const frame = wire + 2;
    frame[0] = robot.yellow ? REPORT_BIT | YELLOW_BIT : REPORT_BIT;
    frame[1] = robot.address;
    frame[2] = (uint8_t)(report.battery_mv >> 8);
    frame[3] = (uint8_t)report.battery_mv;
    frame[4] = (uint8_t)(left >> 4);
    frame[5] = (uint8_t)(left << 4 | (right >> 8 & 0x0F));
    frame[6] = (uint8_t)right;
    frame[7] = report.lost_frames;
    const uint16_t crc = crc_of(frame, 8);
    frame[8] = (uint8_t)(crc >> 8);
    frame[9] = (uint8_t)crc;

    // COBS in place: each zero between the delimiters becomes the distance to the next.
    wire[0] = wire[1] = wire[MB_REPORT_SIZE - 1] = 0;
    uint8_t next_zero = MB_REPORT_SIZE - 1;
    for (uint8_t i = MB_REPORT_SIZE - 2; i > 0; --i) {
        if (wire[i] != 0) continue;
        wire[i] = (uint8_t)(next_zero - i);
        next_zero = i;
    }
}
