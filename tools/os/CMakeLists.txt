mirobridge_library(os
    SOURCES priority.cpp process.cpp signals.cpp
    PUBLIC mirobridge::core
    PRIVATE Threads::Threads)
