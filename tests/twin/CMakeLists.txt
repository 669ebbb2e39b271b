mirobridge_test(twin
    SOURCES physics_test.cpp
    LINK mirobridge::test_lab)
