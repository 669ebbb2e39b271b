mirobridge_test(config
    SOURCES
        lab_test.cpp lab_change_test.cpp limits_test.cpp round_trip_test.cpp saved_files_test.cpp version_1_test.cpp
    LINK mirobridge::config fmt::fmt)
