# Run by CPack once the files are staged: it moves some to where Debian looks for them.

if(CPACK_GENERATOR STREQUAL "DEB")
  set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  execute_process(COMMAND gzip -9n "${share}/man/man1/takt.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
