find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(plots)
add_subdirectory(wiring)
add_subdirectory(console)
add_subdirectory(twin)
add_subdirectory(bench)
add_subdirectory(cli)
