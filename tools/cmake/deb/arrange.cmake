# Run by CPack on the staged files: moves them to where Debian looks.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()
set(usr "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")

file(RENAME "${usr}/share/zsh/site-functions" "${usr}/share/zsh/vendor-completions")
file(RENAME "${usr}/share/doc/mirobridge/LICENSE" "${usr}/share/doc/mirobridge/copyright")
file(CREATE_LINK copyright "${usr}/share/doc/mirobridge/LICENSE" SYMBOLIC)
execute_process(COMMAND gzip -9n "${usr}/share/man/man1/mirobridge.1" COMMAND_ERROR_IS_FATAL ANY)

file(MAKE_DIRECTORY "${usr}/lib/python3/dist-packages")
file(CREATE_LINK ../../mirobridge/python/mirobridge "${usr}/lib/python3/dist-packages/mirobridge" SYMBOLIC)

# Folders are made under the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX "${usr}" COMMAND_ERROR_IS_FATAL ANY)
