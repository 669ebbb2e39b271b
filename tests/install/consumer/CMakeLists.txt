# A user's project. It fetches mirobridge from URL if that is given, and else finds it installed, with COMPONENTS.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
enable_testing()

if(URL)
    include(FetchContent)
    FetchContent_Declare(mirobridge GIT_REPOSITORY "${URL}" GIT_TAG main)
    FetchContent_MakeAvailable(mirobridge)
else()
    find_package(mirobridge 0.1 REQUIRED COMPONENTS ${COMPONENTS})
endif()

add_executable(strategy "${STRATEGY}")
target_link_libraries(strategy PRIVATE mirobridge::kit)
add_custom_target(play COMMAND mirobridge::program match --home $<TARGET_FILE:strategy> --away still --json)

if(COMPONENTS)
    add_executable(layers layers.cpp)
    target_link_libraries(layers PRIVATE mirobridge::config mirobridge::sim)
endif()
