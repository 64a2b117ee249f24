// chuhe_pack_page OUTPUT NOTICES PART... writes chuhe.html: the board's page with wasm/transport.js as its transport,
// the parts that launch.js unpacks, and the text of NOTICES as a comment.
#include <algorithm>
#include <filesystem>

#include <boost/beast/core/detail/base64.hpp>
#include <boost/json.hpp>
#include <zlib.h>

#include "common/core/files.h"
#include "common/language/language.h"
#include "common/system/atomic_file.h"
#include "common/web/assets.h"

namespace chuhe::embedded {
web::Assets wasm_assets();
}  // namespace chuhe::embedded

namespace chuhe::web_play {
namespace {

constexpr std::size_t kLargestPart = std::size_t(64) << 20;
/// The page can make no request but for the files that install it.
constexpr std::string_view kPolicy =
    "default-src 'none'; script-src data: 'unsafe-inline' 'wasm-unsafe-eval'; style-src data:; "
    "img-src data: blob: 'self'; worker-src blob: 'self'; manifest-src 'self'";

std::string gzip(std::string bytes) {
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, kGzipWindow, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string base64(std::string_view bytes) {
  namespace codec = boost::beast::detail::base64;
  std::string text(codec::encoded_size(bytes.size()), '\0');
  codec::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

web::Assets page_assets() {
  web::Assets assets = embedded::wasm_assets();
  std::ranges::find(assets, "/engine/play/page/transport.js", &web::Asset::path)->bytes =
      find_asset(assets, "/engine/play/wasm/transport.js")->bytes;
  return assets;
}

/// What shows where scripts do not run, as in a phone's preview of a file, or where the browser is too old. The page
/// cannot choose a language then, so it has them all.
std::string browser_warning(const web::Assets& assets) {
  std::string html = R"(<div id="unsupported" role="alert">)";
  for (const Language language :
       {Language::SimplifiedChinese, Language::TraditionalChinese, Language::Vietnamese, Language::English}) {
    const LanguageScope scope(language);
    html += fmt::format(R"(<p lang="{}">{}</p>)", to_string(language),
                        tr("Chuhe cannot run here. Open it in a recent Chrome, Edge, Firefox or Safari."));
  }
  return fmt::format("{}</div>\n<script>{}</script>\n", html,
                     find_asset(assets, "/engine/play/wasm/check_browser.js")->bytes);
}

Result<> pack(const std::string& output, const std::string& notices_path, const std::vector<std::string>& paths) {
  const Result<std::string> notices = read_file(notices_path, kLargestPart);
  if (!notices) return fail(notices.error());
  if (notices->find("-->") != std::string::npos) return fail(Error{notices_path + " would end its comment"});
  boost::json::object parts;
  for (const std::string& path : paths) {
    Result<std::string> bytes = read_file(path, kLargestPart);
    if (!bytes) return fail(bytes.error());
    parts[std::filesystem::path(path).filename().string()] = base64(gzip(*std::move(bytes)));
  }
  const web::Assets assets = page_assets();
  Result<std::string> page = web::standalone_page(assets, "/engine/play/page/index.html", serialize(parts), kPolicy);
  if (!page) return fail(page.error());
  const std::size_t main = page->find("<main");
  if (main == std::string::npos) return fail(Error{"the page has no <main>"});
  page->insert(main, browser_warning(assets));
  return write_file_atomically(output, fmt::format("{}<!--\n{}-->\n", *page, *notices));
}

}  // namespace
}  // namespace chuhe::web_play

int main(int argc, char** argv) {
  using namespace chuhe;
  const Result<> packed = argc > 3 ? web_play::pack(argv[1], argv[2], {argv + 3, argv + argc})
                                   : Result<>(fail(Error{"usage: chuhe_pack_page OUTPUT NOTICES PART..."}));
  if (!packed) fmt::print(stderr, "{}\n", packed.error().message);
  return packed ? kExitDone : kExitNothingDone;
}
