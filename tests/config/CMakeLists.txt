mirobridge_test(config
    SOURCES
        lab_test.cpp
    LINK mirobridge::config)
