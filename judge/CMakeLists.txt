# One library per folder, in the order of their dependencies: each may use only those above it.
# scripts/check-modules reads the order from this file.
function(judge_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(judge_${name} STATIC ${sources})
  set_target_properties(judge_${name} PROPERTIES UNITY_BUILD ${JUDGE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  list(TRANSFORM arg_USES PREPEND judge_)
  target_include_directories(judge_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(judge_${name} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_LIBRARIES})
endfunction()

pkg_check_modules(Utf8Proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

judge_module(base LIBRARIES OpenSSL::Crypto PkgConfig::Archive PkgConfig::Icu PkgConfig::YamlCpp Threads::Threads)
judge_module(model USES base)
judge_module(input USES base model)
judge_module(load USES base model input
             LIBRARIES nlohmann_json::nlohmann_json PkgConfig::PugiXml PkgConfig::Toml)
judge_module(sandbox USES base LIBRARIES PkgConfig::Seccomp)
judge_module(program USES base model sandbox LIBRARIES Boost::filesystem)
judge_module(check USES base model LIBRARIES nlohmann_json::nlohmann_json)
judge_module(grade USES base model input sandbox program check)
judge_module(hunt USES base model input load sandbox program check grade)
judge_module(mutate USES base model input load sandbox program check grade hunt)
judge_module(author USES base model input load sandbox program check grade
             LIBRARIES nlohmann_json::nlohmann_json PkgConfig::YamlCpp)
judge_module(similar USES base model)
judge_module(classroom USES base model load program grade hunt similar
             LIBRARIES PkgConfig::Utf8Proc ${CSV_LIBRARY})
judge_module(report USES base model LIBRARIES nlohmann_json::nlohmann_json PkgConfig::PugiXml)
target_include_directories(judge_report SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
judge_module(http USES base
             LIBRARIES Boost::headers nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads)
judge_module(judge0 USES base model sandbox program grade http
             LIBRARIES nlohmann_json::nlohmann_json PkgConfig::Archive)
judge_module(worker USES base model load program grade report http judge0
             LIBRARIES nlohmann_json::nlohmann_json PkgConfig::Nats)
judge_module(service USES base model load program grade author report http judge0 worker
             LIBRARIES nlohmann_json::nlohmann_json PkgConfig::Md4c PkgConfig::Sqlite)
judge_module(cli USES base model load sandbox program grade hunt mutate author classroom report http worker service
             LIBRARIES Boost::program_options)
target_compile_definitions(judge_cli PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE configs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/built_in_configs.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/configs -DOUTPUT=${embedded}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${configs} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
target_sources(judge_base PRIVATE ${embedded})
# These change often, or bring large headers whose macros should reach no other file.
set_source_files_properties(${embedded} base/base64.cpp program/process.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(judge main.cpp)
target_link_libraries(judge PRIVATE judge_cli)
