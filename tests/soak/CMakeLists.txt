mirobridge_test(soak
    SOURCES soak_test.cpp
    LINK mirobridge::soak)
add_dependencies(soak_tests mirobridge)
