mirobridge_test(files
    SOURCES calibration_file_test.cpp output_test.cpp stale_test.cpp
    LINK mirobridge::recording mirobridge::test_lab fmt::fmt)
add_dependencies(files_tests mirobridge)
