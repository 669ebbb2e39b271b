find_package(rapidcheck REQUIRED)

mirobridge_test(firmware
    SOURCES firmware_test.cpp
    LINK mirobridge::avr_board mirobridge::config mirobridge::firmware)
