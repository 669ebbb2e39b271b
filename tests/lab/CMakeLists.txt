mirobridge_library(test_lab
    SOURCES calibrated_lab.cpp calibrated_robot.cpp direct_lab.cpp prediction.cpp supervised_game.cpp twin_process.cpp
    PUBLIC mirobridge::test_support mirobridge::twin mirobridge::runtime)
