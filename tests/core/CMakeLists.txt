mirobridge_test(core
    SOURCES control_test.cpp loop_test.cpp strategy_test.cpp tracker_test.cpp
    LINK mirobridge::test_lab)
