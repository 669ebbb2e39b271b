find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(twin)
add_subdirectory(cli)
