#pragma once

#include "common/cli/command_line.h"
#include "common/web/server.h"

// The options of a command that serves a page. Its program links Chuhe::cli.
namespace chuhe::web {

inline constexpr cli::Option kPortOption{"port", "N", "the page's port (default: any free one)"};
inline constexpr cli::Option kListenOption{.name = "listen",
                                           .value = "ADDRESS",
                                           .help = "in place of 127.0.0.1; whoever can reach it can use the page",
                                           .synonym = "host"};

inline ServerOptions get_server_options(cli::Arguments& arguments, ServerOptions usual = {}) {
  usual.host = arguments.value("listen").value_or(usual.host);
  if (usual.host.empty()) arguments.refuse("--listen: the address is empty");
  usual.port = int(arguments.integer("port", 0, 65'535).value_or(usual.port));
  return usual;
}

}  // namespace chuhe::web
