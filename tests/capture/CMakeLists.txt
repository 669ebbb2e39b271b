mirobridge_test(capture
    SOURCES limits_test.cpp sources_test.cpp v4l2_test.cpp
    LINK mirobridge::vision opencv::imgcodecs opencv::videoio)
