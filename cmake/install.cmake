# What `cmake --install` copies. judge itself writes its manual page and completions.
include(GNUInstallDirs)

# install_printed(NAME FOLDER WORD...): installs what `judge WORD...` prints, as FOLDER/NAME.
set(printed_files)
macro(install_printed name folder)
  set(printed ${PROJECT_BINARY_DIR}/share/${name})
  add_custom_command(OUTPUT ${printed} COMMAND judge ${ARGN} > ${printed} DEPENDS judge VERBATIM)
  install(FILES ${printed} DESTINATION ${folder})
  list(APPEND printed_files ${printed})
endmacro()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
install_printed(judge.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
install_printed(judge ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
install_printed(_judge ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completion zsh)
add_custom_target(judge_installable ALL DEPENDS ${printed_files})

# Libraries from outside the system's folders must still be found after installing.
set_target_properties(judge PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS judge)
install(FILES configs/judge.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/judge)

# In the checkout's layout, so that the links between the pages work.
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs configs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY judge/runtime DESTINATION ${CMAKE_INSTALL_DOCDIR}/judge PATTERN __pycache__ EXCLUDE)

# These are built into the binary, so their licences go along.
foreach(library katex codemirror cryptojs)
  install(FILES /usr/share/doc/libjs-${library}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}
          RENAME copyright.${library} OPTIONAL)
endforeach()
