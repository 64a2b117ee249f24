#include "common/web/assets.h"

#include <algorithm>

namespace chuhe::embedded {
web::Assets shared_web_assets();
}

namespace chuhe::web {

Assets shared_assets() { return embedded::shared_web_assets(); }

const Asset* find_asset(const Assets& assets, std::string_view path) {
  const auto found = std::ranges::find(assets, path, &Asset::path);
  return found == assets.end() ? nullptr : &*found;
}

std::string_view media_type(std::string_view path) {
  if (path.ends_with(".html")) return "text/html;charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript;charset=utf-8";
  if (path.ends_with(".css")) return "text/css;charset=utf-8";
  if (path.ends_with(".json")) return "application/json";
  if (path.ends_with(".svg")) return "image/svg+xml";
  if (path.ends_with(".png")) return "image/png";
  return "application/octet-stream";
}

}  // namespace chuhe::web
