#pragma once

#include "common/cli/command_line.h"
#include "common/web/server.h"

// The options of a command that serves a page. Its program links Chuhe::cli.
namespace chuhe::web {

inline constexpr cli::Option kPortOption{"port", "N", "the page's port (default: any free one)"};
inline constexpr cli::Option kListenOption{
    .name = "listen",
    .value = "ADDRESS",
    .help = "listen here instead of 127.0.0.1; anyone who can reach it can use the page",
    .synonym = "host"};

inline ServerOptions get_server_options(cli::Arguments& arguments, ServerOptions defaults = {}) {
  defaults.host = arguments.value("listen").value_or(defaults.host);
  if (defaults.host.empty()) arguments.refuse(tr("--listen: the address is empty"));
  defaults.port = int(arguments.integer("port", 0, 65'535).value_or(defaults.port));
  return defaults;
}

}  // namespace chuhe::web
