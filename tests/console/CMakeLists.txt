mirobridge_test(console
    SOURCES admission_test.cpp
    LINK mirobridge::console)

find_program(NODE node REQUIRED)
add_test(NAME Console.InABrowser COMMAND "${NODE}" --test "${CMAKE_CURRENT_SOURCE_DIR}/browser.test.js")
set_tests_properties(Console.InABrowser PROPERTIES ENVIRONMENT "MIROBRIDGE=$<TARGET_FILE:mirobridge>" RUN_SERIAL ON)
