mirobridge_test(core
    SOURCES analysis_test.cpp control_test.cpp loop_test.cpp planning_test.cpp strategy_test.cpp supervisor_test.cpp
            team_test.cpp tracker_test.cpp
    LINK mirobridge::test_lab fmt::fmt
    TOGETHER Supervisor)
