// chuhe_pack_page OUTPUT PART... writes chuhe.html: the board's page with wasm/transport.js as its transport, and the
// parts that launch.js unpacks.
#include <algorithm>
#include <filesystem>

#include <boost/beast/core/detail/base64.hpp>
#include <boost/json.hpp>
#include <zlib.h>

#include "common/core/files.h"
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

Result<> pack(const std::string& output, const std::vector<std::string>& paths) {
  boost::json::object parts;
  for (const std::string& path : paths) {
    Result<std::string> bytes = read_file(path, kLargestPart);
    if (!bytes) return fail(bytes.error());
    parts[std::filesystem::path(path).filename().string()] = base64(gzip(*std::move(bytes)));
  }
  return web::standalone_page(page_assets(), "/engine/play/page/index.html", serialize(parts), kPolicy)
      .and_then([&](const std::string& page) { return write_file_atomically(output, page); });
}

}  // namespace
}  // namespace chuhe::web_play

int main(int argc, char** argv) {
  using namespace chuhe;
  const Result<> packed = argc > 2 ? web_play::pack(argv[1], {argv + 2, argv + argc})
                                   : Result<>(fail(Error{"usage: chuhe_pack_page OUTPUT PART..."}));
  if (!packed) fmt::print(stderr, "{}\n", packed.error().message);
  return packed ? kExitDone : kExitNothingDone;
}
