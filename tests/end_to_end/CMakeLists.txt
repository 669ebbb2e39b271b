mirobridge_test(end_to_end
    SOURCES fault_test.cpp full_output_test.cpp motor_calibration_test.cpp run_test.cpp sim_to_real_test.cpp twin_test.cpp test_settings_test.cpp priority_test.cpp
    LINK mirobridge::avr_board mirobridge::far_end mirobridge::test_lab fmt::fmt)
add_dependencies(end_to_end_tests mirobridge)
