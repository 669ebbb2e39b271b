# These use what has been built, and build only a user's few files.
foreach(topic IN ITEMS fetch_content installed package run_script)
    add_test(NAME Install.${topic} COMMAND /usr/bin/python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/${topic}_test.py")
    set_tests_properties(Install.${topic} PROPERTIES
        ENVIRONMENT "MIROBRIDGE_BUILD=${PROJECT_BINARY_DIR};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endforeach()
# An installation writes its manifest into the build folder.
set_tests_properties(Install.installed Install.package PROPERTIES RESOURCE_LOCK install_manifest)

# This gives the linters and editors their flags.
add_library(install_consumer OBJECT EXCLUDE_FROM_ALL consumer/layers.cpp)
target_link_libraries(install_consumer PRIVATE mirobridge::config mirobridge::sim)
