find_package(Protobuf REQUIRED)

# Makes every generated source, which is all that the linters need of a build.
add_custom_target(mirobridge_generated)

# mirobridge_messages(NAME FILE.proto...) makes mirobridge::NAME, whose headers are included as "FILE.pb.h".
function(mirobridge_messages name)
    set(folder "${PROJECT_BINARY_DIR}/generated/${name}")
    file(MAKE_DIRECTORY "${folder}")
    list(TRANSFORM ARGN REPLACE "(.*)\\.proto" "${folder}/\\1.pb.cc" OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN REPLACE "(.*)\\.proto" "${folder}/\\1.pb.h" OUTPUT_VARIABLE headers)
    add_custom_command(OUTPUT ${sources} ${headers}
        COMMAND protobuf::protoc "--cpp_out=${folder}" ${ARGN}
        DEPENDS ${ARGN}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        VERBATIM)
    add_custom_target(mirobridge_generate_${name} DEPENDS ${sources} ${headers})
    add_dependencies(mirobridge_generated mirobridge_generate_${name})

    mirobridge_static_library(${name} ${sources})
    add_dependencies(mirobridge_${name} mirobridge_generate_${name})
    target_include_directories(mirobridge_${name} SYSTEM PUBLIC "$<BUILD_INTERFACE:${folder}>")
    target_link_libraries(mirobridge_${name} PUBLIC protobuf::libprotobuf-lite)
    # Higher levels take twice as long over generated code, and gain nothing that can be measured.
    target_compile_options(mirobridge_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
