# The .deb that `cpack` makes.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The judge project" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "grade programs as an online judge does")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "judge compiles submissions, runs them in a sandbox under limits, and scores
their output. It also builds and checks a problem's test data.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# Libraries are read off the binary, since their packages' names change with each release.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4 (>= 7.87)")  # which is loaded on first use
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, python3, tzdata")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "default-jdk-headless, nodejs, node-typescript, pypy3, rustc, golang-go, kotlin, mono-mcs, fp-compiler, uthash-dev, nats-server, poppler-utils, fonts-nanum")
# Else the folders' modes would follow the packager's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
