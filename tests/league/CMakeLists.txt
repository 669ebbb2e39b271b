mirobridge_test(league
    SOURCES firasim_test.cpp outside_vision_test.cpp peer.cpp server_test.cpp whole_program_test.cpp
    LINK mirobridge::test_lab mirobridge::far_end)
add_dependencies(league_tests mirobridge)
