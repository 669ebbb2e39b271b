mirobridge_test(sim
    SOURCES simulator_test.cpp
    LINK mirobridge::test_lab)
