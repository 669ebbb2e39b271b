mirobridge_test(league
    SOURCES outside_vision_test.cpp peer.cpp server_test.cpp whole_program_test.cpp
    LINK mirobridge::test_lab mirobridge::far_end)
add_dependencies(league_tests mirobridge)
