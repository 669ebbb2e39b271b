find_package(GTest REQUIRED)
include(GoogleTest)

# mirobridge_test(NAME SOURCES ... [LINK ...]) makes the GoogleTest program NAME_tests.
function(mirobridge_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_tests ${arg_SOURCES})
    target_link_libraries(${name}_tests PRIVATE ${arg_LINK} mirobridge::test_support GTest::gtest_main)
    # Test bodies are mostly assertion macros, which take long to optimise and gain nothing from it.
    target_compile_options(${name}_tests PRIVATE -O0)
    mirobridge_warnings(${name}_tests)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120)
endfunction()

add_subdirectory(support)
add_subdirectory(config)
add_subdirectory(avr_board)
add_subdirectory(radio)
add_subdirectory(lab)
add_subdirectory(core)
add_subdirectory(sim)
add_subdirectory(console)
add_subdirectory(end_to_end)
add_subdirectory(capture)
