# One library per folder, in the order of their dependencies: each may use only those above it.
# scripts/check-modules reads the order from this file.
function(judge_module folder)
  string(REPLACE / _ name judge_${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${JUDGE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE fmt::fmt ${ARGN})
  set(modules ${name} ${modules} PARENT_SCOPE)
endfunction()

pkg_check_modules(Utf8Proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

set(json nlohmann_json::nlohmann_json)
judge_module(base OpenSSL::Crypto PkgConfig::Archive PkgConfig::Icu PkgConfig::YamlCpp Threads::Threads)
judge_module(model)
judge_module(input ${json})
judge_module(statement PkgConfig::Md4c PkgConfig::Toml)
judge_module(sandbox PkgConfig::Seccomp)
judge_module(execute Boost::filesystem)
judge_module(language ${json} Boost::headers ${BOOST_REGEX_LIBRARY})
judge_module(check ${json})
judge_module(evaluate)
judge_module(grade)
judge_module(formats ${json} PkgConfig::PugiXml PkgConfig::Toml PkgConfig::YamlCpp)
judge_module(typeset ${json})
judge_module(verify)
judge_module(stress)
judge_module(mutate)
judge_module(classroom PkgConfig::PugiXml PkgConfig::Utf8Proc ${CSV_LIBRARY})
judge_module(handover ${json} PkgConfig::PugiXml)
judge_module(doctor)
judge_module(report ${json} PkgConfig::PugiXml PkgConfig::Utf8Proc)
judge_module(server/http ${json} Boost::headers ${CMAKE_DL_LIBS} Threads::Threads)
judge_module(server/judge0 ${json})
judge_module(server/queue ${json} PkgConfig::Nats)
judge_module(server/storage ${json} PkgConfig::Sqlite)
judge_module(server/contest ${json})
judge_module(server/api ${json})
judge_module(cli ${json} Boost::program_options)
# These read every byte of inputs and outputs. The rest gain nothing from -O2 but a longer build.
foreach(module base input check)
  target_compile_options(judge_${module} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()
target_include_directories(judge_language SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
target_include_directories(judge_report SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
target_include_directories(judge_server_http SYSTEM PRIVATE ${Curl_INCLUDE_DIRS})
target_compile_definitions(judge_cli PRIVATE JUDGE_VERSION="${PROJECT_VERSION}")

# Each page's modules become one script, since a report is one file that loads nothing.
find_program(ESBUILD esbuild REQUIRED)
find_file(KATEX_SCRIPT katex.min.js PATHS /usr/share/javascript/katex REQUIRED)
find_path(CODEMIRROR_FOLDER lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED)
find_path(CRYPTOJS_FOLDER rollups/aes.js PATHS /usr/share/javascript/cryptojs REQUIRED)
# CryptoJS comes as plain scripts, which export nothing.
file(READ ${CRYPTOJS_FOLDER}/rollups/aes.js aes)
file(READ ${CRYPTOJS_FOLDER}/rollups/sha256.js sha256)
set(cryptojs ${CMAKE_CURRENT_BINARY_DIR}/web/cryptojs.js)
file(CONFIGURE OUTPUT ${cryptojs} CONTENT "@aes@\n@sha256@\nexport default CryptoJS;\n" @ONLY)
file(GLOB_RECURSE web_modules CONFIGURE_DEPENDS web/*.js)
set(page_scripts)
foreach(page report server statement)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/web/${page}/script.js)
  add_custom_command(
    OUTPUT ${script}
    COMMAND ${ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/web/${page}/main.js --bundle --minify
            --alias:katex=${KATEX_SCRIPT} --alias:codemirror=${CODEMIRROR_FOLDER}
            --alias:cryptojs=${cryptojs} --log-level=warning --outfile=${script}
    DEPENDS ${web_modules} ${KATEX_SCRIPT} ${CODEMIRROR_FOLDER}/lib/codemirror.js ${cryptojs}
    VERBATIM)
  list(APPEND page_scripts ${script})
endforeach()

# Built into the binary under their paths from configs/ or judge/.
file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/* runtime/* web/*
     server/api/openapi.json)
list(FILTER embedded_files EXCLUDE REGEX "/(\\.[^/]*|__pycache__/.*)$")
list(FILTER embedded_files EXCLUDE REGEX "/judge/web/.*\\.(js|ts|json)$")
set(editor_style ${CMAKE_CURRENT_BINARY_DIR}/web/server/codemirror.css)
configure_file(${CODEMIRROR_FOLDER}/lib/codemirror.css ${editor_style} COPYONLY)
list(APPEND embedded_files ${page_scripts} ${editor_style})
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_data.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
          "-DFILES=${embedded_files}" -DOUTPUT=${embedded} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(judge_base PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
# These change often, or bring large headers whose macros should reach no other file.
set_source_files_properties(${embedded} base/base64.cpp execute/process.cpp language/pattern.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(judge_modules INTERFACE)
target_link_libraries(judge_modules INTERFACE ${modules})
add_executable(judge main.cpp)
target_link_libraries(judge PRIVATE judge_modules)

# What scripts/run builds for a first verdict. The linker drops the other commands.
list(FILTER modules EXCLUDE REGEX "typeset|verify|mutate|handover|doctor|server")
add_executable(judge-grade EXCLUDE_FROM_ALL grade_main.cpp)
target_link_libraries(judge-grade PRIVATE ${modules})
target_link_options(judge-grade PRIVATE -Wl,--gc-sections)
target_compile_options(judge_cli PRIVATE -ffunction-sections -fdata-sections)
target_compile_definitions(judge-grade PRIVATE JUDGE_RUN_SCRIPT="${PROJECT_SOURCE_DIR}/scripts/run")
