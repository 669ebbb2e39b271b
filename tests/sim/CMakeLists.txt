mirobridge_test(sim
    SOURCES simulator_test.cpp statistics_collector_test.cpp
    LINK mirobridge::test_lab)
