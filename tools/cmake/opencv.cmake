# Debian ships OpenCV's CMake files only in libopencv-dev, which pulls in every module, VTK and Java.
# So the modules that we use are found one by one, as opencv::core and so on.
if(TARGET opencv::core)
    return()
endif()
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module core imgproc imgcodecs videoio calib3d)
    find_library(OPENCV_${module}_LIBRARY opencv_${module} REQUIRED)
    add_library(opencv::${module} UNKNOWN IMPORTED)
    set_target_properties(opencv::${module} PROPERTIES
        IMPORTED_LOCATION "${OPENCV_${module}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${OPENCV_INCLUDE_DIR}")
    if(NOT module STREQUAL core)
        target_link_libraries(opencv::${module} INTERFACE opencv::core)
    endif()
endforeach()
