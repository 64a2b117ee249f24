// Browsers refuse to import module files from a folder, but take them as data: URLs that an import map names.
#include <algorithm>
#include <map>

#include "common/core/strings.h"
#include "common/web/assets.h"

namespace chuhe::web {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// Module path to its text, with the imports renamed.
using Modules = std::map<std::string, std::string>;

std::string data_url(std::string_view path, std::string_view bytes) {
  std::string address = fmt::format("data:{},", media_type(path));
  for (char c : bytes) {
    if (c >= ' ' && c <= '~' && std::string_view("\"#%&<>?\\").find(c) == kNone)
      address += c;
    else
      address += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return address;
}

std::string resolve(std::string_view importer, std::string_view relative) {
  std::vector<std::string_view> parts = split(importer, '/');
  parts.pop_back();
  for (std::string_view part : split(relative, '/')) {
    if (part == ".." && parts.size() > 1)
      parts.pop_back();
    else if (part != ".")
      parts.push_back(part);
  }
  return join(parts, "/");
}

/// Where the relative path starts, in a line that is or ends an import or export declaration.
std::size_t imported_path(std::string_view line) {
  if (!line.starts_with("import ") && !line.starts_with("export ") && !line.starts_with("} from ")) return kNone;
  const std::size_t quote = line.find_first_of("'\"");
  if (quote == kNone || !line.substr(quote + 1).starts_with('.')) return kNone;
  const std::string_view before = line.substr(0, quote);
  return before == "import " || before.ends_with(" from ") ? quote + 1 : kNone;
}

Result<> add_module(const Assets& assets, const std::string& path, Modules& modules) {
  if (!modules.emplace(path, "").second) return {};
  const Asset* asset = find_asset(assets, path);
  if (!asset) return fail("{}: no such file is embedded", path);
  std::string text;
  for (std::string_view line : split(asset->bytes, '\n')) {
    if (const std::size_t start = imported_path(line); start != kNone) {
      const std::size_t end = std::min(line.find(line[start - 1], start), line.size());
      const std::string imported = resolve(path, line.substr(start, end - start));
      if (auto added = add_module(assets, imported, modules); !added) return added;
      text += fmt::format("{}chuhe{}", line.substr(0, start), imported);
      line.remove_prefix(end);
    }
    text.append(line).push_back('\n');
  }
  modules[path] = std::move(text);
  return {};
}

std::string head_of(const Modules& modules, std::string_view json, std::string_view policy) {
  std::string head = fmt::format(
      "\n<meta charset=\"utf-8\">\n<meta http-equiv=\"Content-Security-Policy\" content=\"{}\">\n"
      "<script type=\"importmap\">{{\"imports\":{{",
      policy);
  for (const auto& [path, text] : modules)
    head += fmt::format("{}\n\"chuhe{}\":\"{}\"", head.back() == '{' ? "" : ",", path, data_url(path, text));
  head += "}}</script>";
  return json.empty() ? head : head + '\n' + json_script(R"(id="embedded-data")", json);
}

}  // namespace

std::string json_script(std::string_view attributes, std::string_view json) {
  std::string script = fmt::format(R"(<script type="application/json" {}>)", attributes);
  for (std::size_t at = 0; at < json.size(); ++at) {
    // JSON has these only in strings, where they could end the script, or pass for a block of DhtmlXQ.
    if (json[at] == '<' || json.substr(at, 2) == "[/" || equal_ignoring_case(json.substr(at, 2), "[d"))
      script += fmt::format("\\u{:04x}", int(json[at]));
    else
      script += json[at];
  }
  return script + "</script>";
}

Result<std::string> standalone_page(const Assets& assets, std::string_view page, std::string_view json,
                                    std::string_view policy) {
  const Asset* html = find_asset(assets, page);
  if (!html) return fail("{}: no such file is embedded", page);
  Modules modules;
  std::string text;
  std::string_view rest = html->bytes;
  for (std::size_t at = 0; (at = rest.find("=\"/")) != kNone;) {
    text += rest.substr(0, at + 2);
    rest.remove_prefix(at + 2);
    const std::string path(rest.substr(0, rest.find('"')));
    if (path == "/" || (!text.ends_with("href=\"") && !text.ends_with("src=\""))) continue;
    const Asset* asset = find_asset(assets, path);
    if (!asset) return fail("{} names {}, which is not embedded", page, path);
    const bool module = path.ends_with(".js");
    if (auto added = module ? add_module(assets, path, modules) : Result<>(); !added) return fail(added.error());
    text += module ? data_url(path, fmt::format("import 'chuhe{}';", path)) : data_url(path, asset->bytes);
    rest.remove_prefix(path.size());
  }
  text += rest;
  constexpr std::string_view kHead = "<head>";
  const std::size_t head = text.find(kHead);
  if (head == kNone) return fail("{} has no <head>", page);
  return text.insert(head + kHead.size(), head_of(modules, json, policy));
}

}  // namespace chuhe::web
