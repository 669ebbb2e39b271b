find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)

mirobridge_test(radio
    SOURCES
        far_end.cpp
        format_file_test.cpp
        format_test.cpp
        outlet_test.cpp
        pacer_test.cpp
        radio_command_test.cpp
        radio_settings_test.cpp
        round_trip_test.cpp
        transmitter_test.cpp
    LINK mirobridge::config rapidcheck nlohmann_json::nlohmann_json fmt::fmt)
add_dependencies(radio_tests mirobridge)

mirobridge_test(firmware
    SOURCES firmware_test.cpp
    LINK mirobridge::avr_board mirobridge::config mirobridge::firmware)
