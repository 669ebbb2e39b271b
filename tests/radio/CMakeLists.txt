find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)

mirobridge_library(far_end SOURCES far_end.cpp PUBLIC mirobridge::config mirobridge::test_support PRIVATE fmt::fmt)

mirobridge_test(radio
    SOURCES
        format_file_test.cpp
        format_test.cpp
        radio_port_test.cpp
        pacer_test.cpp
        radio_command_test.cpp
        radio_settings_test.cpp
        round_trip_test.cpp
        transmitter_test.cpp
    LINK mirobridge::far_end rapidcheck nlohmann_json::nlohmann_json fmt::fmt)
add_dependencies(radio_tests mirobridge)

mirobridge_test(usb
    SOURCES fake_usb.cpp usb_test.cpp
    LINK mirobridge::config)
target_link_options(usb_tests PRIVATE LINKER:--wrap=ioctl,--wrap=stat,--wrap=tcflush)
add_dependencies(usb_tests mirobridge_guardian)

mirobridge_test(firmware
    SOURCES firmware_test.cpp
    LINK mirobridge::avr_board mirobridge::config mirobridge::firmware)

mirobridge_test(calibration
    SOURCES calibration_test.cpp kinds_of_lab_test.cpp
    LINK mirobridge::test_lab fmt::fmt)
