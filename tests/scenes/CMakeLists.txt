mirobridge_test(scenes
    SOURCES ball_test.cpp flock_test.cpp scene_test.cpp twin_test.cpp
    LINK mirobridge::test_lab fmt::fmt)
add_dependencies(scenes_tests mirobridge)
