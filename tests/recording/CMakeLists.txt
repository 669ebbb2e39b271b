mirobridge_test(recording
    SOURCES limits_test.cpp recorder_test.cpp replay_test.cpp
    LINK mirobridge::recording mirobridge::test_lab zstd)
add_dependencies(recording_tests mirobridge)

find_program(NODE node REQUIRED)
add_test(NAME Recording.InTheFormatsOwnReader COMMAND "${NODE}" --test "${CMAKE_CURRENT_SOURCE_DIR}/mcap.test.js")
set_tests_properties(Recording.InTheFormatsOwnReader PROPERTIES ENVIRONMENT "MIROBRIDGE=$<TARGET_FILE:mirobridge>")
