mirobridge_library(gym
    SOURCES environment.cpp serve.cpp
    PUBLIC mirobridge::sim
    PRIVATE mirobridge::kit Threads::Threads)
