# cmake -DPROGRAM=FILE -DVERSION=V -DPAGE=FILE -DCOMPLETION=FILE -P Describe.cmake writes a program's manual page and
# its completion for bash. A program on common/cli prints both; those of any other are made from its `--help`.
cmake_minimum_required(VERSION 3.25)
set(ENV{LC_ALL} C.UTF-8)

function(ask option result)
  execute_process(COMMAND ${PROGRAM} ${option} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# The first line is the summary, a lone word with a colon begins a section, and the other lines stay as they are.
function(page_from_help name help result)
  string(REPLACE "\\" "\\e" text "${help}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "`" "\\(ga" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  string(REGEX MATCH "^([^\n]*)(.*)$" text "${text}")
  set(summary "${CMAKE_MATCH_1}")
  string(REGEX REPLACE "\n+([A-Z][a-z]+):\n" "\n.SH \\1\n.nf\n" body "${CMAKE_MATCH_2}")
  foreach(heading Commands Options Examples)
    string(TOUPPER ${heading} upper)
    string(REPLACE "\n.SH ${heading}\n" "\n.SH ${upper}\n" body "${body}")
  endforeach()
  string(REPLACE "\n.SH Usage\n" "\n.SH SYNOPSIS\n" body "${body}")
  string(CONCAT page ".\\\" -*- coding: UTF-8 -*-\n.TH ${name} 1 \"\" \"Chuhe ${VERSION}\"\n"
    ".SH NAME\n${name} \\- ${summary}${body}.SH SEE ALSO\nThe pages in share/doc/chuhe.\n")
  set(${result} "${page}" PARENT_SCOPE)
endfunction()

function(completion_from_help name help result)
  string(REGEX REPLACE "\nExamples:.*" "" help "${help}")
  string(REGEX MATCHALL "--[a-z][-a-z]*" options "${help}")
  string(REGEX MATCHALL "\n  chuhe[-a-z]* [a-z]+" commands "${help}")
  list(TRANSFORM commands REPLACE ".* " "")
  foreach(words options commands)
    list(REMOVE_DUPLICATES ${words})
    list(JOIN ${words} " " ${words})
  endforeach()
  string(CONFIGURE [=[
_chuhe_@name@() {
  local choices=
  if [[ $2 == -* ]]; then choices='@options@'; elif ((COMP_CWORD == 1)); then choices='@commands@'; fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2")
}
complete -o default -F _chuhe_@name@ @name@
]=] script @ONLY)
  set(${result} "${script}" PARENT_SCOPE)
endfunction()

cmake_path(GET PROGRAM FILENAME name)
ask(--help help)
if(help MATCHES "^Usage: ${name} (COMMAND )?\\[OPTION\\]")
  ask(--manual page)
  ask(--completion completion)
else()
  page_from_help(${name} "${help}" page)
  completion_from_help(${name} "${help}" completion)
endif()
file(WRITE ${PAGE} "${page}")
file(WRITE ${COMPLETION} "${completion}")
