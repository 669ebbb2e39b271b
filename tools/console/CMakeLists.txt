mirobridge_library(console
    SOURCES
        admission.cpp
        console.cpp
        messages.cpp
        web_server.cpp
    PUBLIC mirobridge::wiring
    PRIVATE Boost::headers nlohmann_json::nlohmann_json opencv::imgcodecs fmt::fmt Threads::Threads)
mirobridge_embed(mirobridge_console embedded_page "${CMAKE_CURRENT_SOURCE_DIR}/page")
# Beast takes a minute to optimise fully, and nothing here is in a hurry.
set_source_files_properties(web_server.cpp messages.cpp PROPERTIES COMPILE_OPTIONS -Og)
