# The kit is all that a user's strategy is built and run with. It is laid out in build/kit as it is when installed,
# and tools/sdk/programs/installation.hpp finds it.

mirobridge_messages(kit_messages gym.proto strategy.proto)
mirobridge_library(kit
    SOURCES channel.cpp host.cpp play.cpp scene_wire.cpp wire.cpp
    PUBLIC mirobridge::core mirobridge::os mirobridge::kit_messages)
target_include_directories(mirobridge_kit PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
add_subdirectory(simurosot)

function(mirobridge_kit_link name file)
    get_filename_component(folder "${MIROBRIDGE_KIT}/${name}" DIRECTORY)
    file(MAKE_DIRECTORY "${folder}")
    file(CREATE_LINK "${file}" "${MIROBRIDGE_KIT}/${name}" SYMBOLIC)
endfunction()

# Puts FILE in the kit as NAME: a link in the build tree, and a copy when installed.
function(mirobridge_kit_file name file)
    mirobridge_kit_link("${name}" "${file}")
    get_filename_component(folder "${name}" DIRECTORY)
    install(FILES "${file}" DESTINATION "${MIROBRIDGE_INSTALLED_KIT}/${folder}")
endfunction()

file(GLOB_RECURSE own_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     *.proto bench/exchange.* include/*.hpp python/*.py python/py.typed simurosot/*.h starters/strategy.*)
list(FILTER own_files EXCLUDE REGEX __pycache__)
foreach(name IN LISTS own_files)
    mirobridge_kit_file("${name}" "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
endforeach()

file(GLOB_RECURSE core_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/core/*.hpp")
foreach(name IN LISTS core_headers)
    mirobridge_kit_file("include/${name}" "${PROJECT_SOURCE_DIR}/${name}")
endforeach()

set(libraries core kit kit_messages simurosot simurosot_eleven simurosot_five)
list(TRANSFORM libraries PREPEND mirobridge_)
foreach(library IN LISTS libraries)
    get_target_property(folder ${library} BINARY_DIR)
    mirobridge_kit_link("lib/lib${library}.a" "${folder}/lib${library}.a")
endforeach()

set(python_folder "${PROJECT_BINARY_DIR}/generated/python")
file(MAKE_DIRECTORY "${python_folder}")
set(python_messages "")
foreach(schema gym strategy)
    add_custom_command(OUTPUT "${python_folder}/${schema}_pb2.py"
        COMMAND protobuf::protoc "--python_out=${python_folder}" ${schema}.proto
        DEPENDS ${schema}.proto
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        VERBATIM)
    list(APPEND python_messages "${python_folder}/${schema}_pb2.py")
    mirobridge_kit_file("python/mirobridge/${schema}_pb2.py" "${python_folder}/${schema}_pb2.py")
endforeach()
add_custom_target(mirobridge_python_messages DEPENDS ${python_messages})
add_dependencies(mirobridge_generated mirobridge_python_messages)

add_custom_target(mirobridge_whole_kit)
add_dependencies(mirobridge_whole_kit mirobridge_guardian mirobridge_python_messages ${libraries})
