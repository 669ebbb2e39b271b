mirobridge_test(capture
    SOURCES sources_test.cpp v4l2_test.cpp
    LINK mirobridge::vision opencv::imgcodecs opencv::videoio)
