# cmake -DSITE=FOLDER -DICON=FILE -DRSVG=PROGRAM -P MakeSite.cmake puts what a host needs beside chuhe.html.
foreach(size 192 512)
  execute_process(COMMAND ${RSVG} --width ${size} --output ${SITE}/icon-${size}.png ${ICON} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/manifest.json ${SITE}/manifest.json)

set(DIGEST "")
foreach(name chuhe.html manifest.json icon-512.png)
  file(SHA256 ${SITE}/${name} part)
  string(SHA256 DIGEST "${DIGEST}${part}")
endforeach()
file(READ ${CMAKE_CURRENT_LIST_DIR}/service-worker.js script)
string(CONFIGURE "${script}" script @ONLY)
file(WRITE ${SITE}/service-worker.js "${script}")
