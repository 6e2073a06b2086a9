find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

add_executable(isokern_cli main.cpp cc.cpp devices.cpp show.cpp)
isokern_strict(isokern_cli)
target_link_libraries(isokern_cli PRIVATE isokern::isokern CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(isokern_cli PROPERTIES OUTPUT_NAME isokern)
