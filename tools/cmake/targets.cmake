# Where the program finds the files that come with it: see tools/sdk/programs/installation.hpp.
set(MIROBRIDGE_KIT "${PROJECT_BINARY_DIR}/kit")
set(MIROBRIDGE_INSTALLED_KIT lib/mirobridge)

function(mirobridge_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                           $<$<BOOL:${MIROBRIDGE_WERROR}>:-Werror>)
endfunction()

# Most of a file's compile time goes into the same library headers, so the C++ files that a target has so far are compiled
# as one for each of its subfolders. File-local names must differ among them. The `debug` preset compiles each file alone.
function(mirobridge_unity target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(LENGTH sources count)
    if(count LESS 2)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${MIROBRIDGE_UNITY} UNITY_BUILD_MODE GROUP)
    # GCC takes every included file for a header, in which a file-local type would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    foreach(source IN LISTS sources)
        set(group ${target})
        if(source MATCHES "^([a-z_]+)/")
            set(group ${CMAKE_MATCH_1})
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# For code that waits for a person, a disk or another program: full optimisation takes twice as long, and gains nothing.
function(mirobridge_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()

# mirobridge_static_library(NAME SOURCE...) makes the target mirobridge_NAME, which others know as mirobridge::NAME.
function(mirobridge_static_library name)
    add_library(mirobridge_${name} STATIC ${ARGN})
    add_library(mirobridge::${name} ALIAS mirobridge_${name})
    target_compile_features(mirobridge_${name} INTERFACE cxx_std_20)
    # The kit links to the file, so a parent project may not move or rename it.
    set_target_properties(mirobridge_${name} PROPERTIES
        EXPORT_NAME ${name} ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" DEBUG_POSTFIX "")
endfunction()

# mirobridge_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) makes mirobridge::NAME from the current folder.
#
# Headers are included by their path in the repository, but the repository is on no include path: each library
# exports a directory that holds one link, to its own folder. Including a layer that is not linked does not compile.
function(mirobridge_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
    set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
    get_filename_component(link_parent "${include_root}/${folder}" DIRECTORY)
    file(MAKE_DIRECTORY "${link_parent}")
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${include_root}/${folder}" SYMBOLIC)

    mirobridge_static_library(${name} ${arg_SOURCES})
    mirobridge_unity(mirobridge_${name})
    target_include_directories(mirobridge_${name} PUBLIC "$<BUILD_INTERFACE:${include_root}>")
    # These are only headers, so whoever links an installed library needs none of them.
    list(TRANSFORM arg_PRIVATE REPLACE "^(Eigen3::Eigen|Boost::headers)$" "$<BUILD_INTERFACE:\\1>")
    target_link_libraries(mirobridge_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    mirobridge_warnings(mirobridge_${name})
endfunction()

# Builds every file under FOLDER into TARGET, as `std::span<const EmbeddedFile> mirobridge::FUNCTION()`.
function(mirobridge_embed target function folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DFUNCTION=${function}" "-DOUTPUT=${output}" -P "${script}"
        DEPENDS ${files} "${script}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()
