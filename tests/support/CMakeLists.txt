mirobridge_library(test_support
    SOURCES caps.cpp process.cpp scratch.cpp
    PUBLIC mirobridge::core)
target_compile_definitions(mirobridge_test_support PRIVATE
    MIROBRIDGE_PROGRAM="$<TARGET_FILE:mirobridge>"
    MIROBRIDGE_GUARDIAN="$<TARGET_FILE:mirobridge_guardian>"
    MIROBRIDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
