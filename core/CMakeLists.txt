mirobridge_library(core
    SOURCES
        world/field.cpp
    PRIVATE Eigen3::Eigen)
