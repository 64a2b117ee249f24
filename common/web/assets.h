#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/core/result.h"

// The files of a page, embedded in the program by CMake's `chuhe_web_assets`. See docs/web.md.
namespace chuhe::web {

/// One embedded file.
struct Asset {
  std::string_view path;  ///< from the root of the source tree, such as "/common/web/page/board.js"
  std::string_view bytes;
};
using Assets = std::vector<Asset>;

/// The board, the style sheet and the rest of common/web/page. A tool's own list holds these too.
Assets shared_assets();

/// Null if there is none.
const Asset* find_asset(const Assets& assets, std::string_view path);

/// The Content-Type, by the extension.
std::string_view media_type(std::string_view path);

/// The content security policy of a page that loads nothing.
inline constexpr std::string_view kStandalonePolicy =
    "default-src 'none'; script-src data: 'unsafe-inline'; style-src data:; img-src data:";

/// A `<script>` element that holds JSON, whatever its strings say.
std::string json_script(std::string_view attributes, std::string_view json);

/// The HTML asset `page` as one file that works without a server: the style sheets, images and modules that it names
/// by `href="/..."` and `src="/..."` are put inside, with all that the modules import by relative paths.
/// The page reads `json`, if there is any, with `embeddedData()` of dom.js.
Result<std::string> standalone_page(const Assets& assets, std::string_view page, std::string_view json = "",
                                    std::string_view policy = kStandalonePolicy);

}  // namespace chuhe::web
