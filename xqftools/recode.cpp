#include "xqftools/recode.h"

#include "common/core/strings.h"
#include "common/core/utf8.h"
#include "common/text/detect.h"
#include "common/text/line_ends.h"
#include "common/text/text_stream.h"
#include "xqftools/script.h"

namespace chuhe::xqftools {
namespace {

/// A longer line is converted in pieces.
constexpr std::size_t kLongestWholeLine = 1 << 20;

/// How much of a text that goes on can be converted now: its whole lines. A CR at the end may be part of a CR LF or a
/// CR CR LF, so it waits.
std::size_t settled_length(std::string_view text) {
  for (int waiting = 0; waiting < 2 && text.ends_with('\r'); ++waiting) text.remove_suffix(1);
  const std::size_t lines = text.find_last_of("\r\n") + 1;
  return text.size() - lines > kLongestWholeLine ? text.size() : lines;
}

/// Line ends alone need no decoding, so nothing else can change.
Result<> change_line_ends(ByteSource& source, std::string_view line_end, const ByteSink& sink) {
  constexpr std::size_t kWanted = 2 * kLongestWholeLine;
  for (std::string_view bytes = source.peek(kWanted); !bytes.empty(); bytes = source.peek(kWanted)) {
    if (bytes.size() >= kWanted) bytes = bytes.substr(0, settled_length(bytes));
    if (Result<> written = sink(with_line_ends(bytes, line_end)); !written) return written;
    source.skip(bytes.size());
  }
  return {};
}

class Recoder {
 public:
  Recoder(const TextChanges& changes, Encoding to, const ByteSink& sink) : changes_(changes), to_(to), sink_(sink) {}

  Result<> run(ByteSource& source) {
    if (changes_.script) {
      Result<ScriptConverter> opened = ScriptConverter::open(*changes_.script, to_);
      if (!opened) return fail(opened.error());
      script_.emplace(std::move(*opened));
    }
    TextStream stream(source, changes_.from);
    DecodedText decoded;
    std::string& text = decoded.text;
    bool has_more = stream.append_to(decoded);
    text.erase(0, text.size() - without_byte_order_mark(text).size());
    Result<> done = sink_(file_prefix(to_));
    for (; done && has_more; has_more = stream.append_to(decoded)) {
      if (decoded.damaged && !damage_)
        damage_ = {Severity::Error, line_of("\uFFFD", text),
                   tr("text that is not valid {} is replaced by U+FFFD",
                      to_string(decoded.encoding.value_or(Encoding::Utf8)))};
      const std::size_t length = settled_length(text);
      done = write(std::string_view(text).substr(0, length));
      text.erase(0, length);
    }
    return done.and_then([&] { return write(text); });
  }

  std::vector<Fault> losses() const {
    std::vector<Fault> faults;
    if (damage_) faults.push_back(*damage_);
    if (missing_.empty()) return faults;
    std::string message = tr("{} cannot hold the characters {}; each is written as ?{}", to_string(to_),
                             in_quotes(missing_), hong_kong_advice(missing_, to_));
    if (is_big5(to_) && !changes_.script) message = tr("{}. Try --script traditional", message);
    faults.push_back({Severity::Error, first_missing_, std::move(message)});
    return faults;
  }

 private:
  FilePlace line_of(std::string_view character, std::string_view text) const {
    return FilePlace::line(line_ + count_line_ends(text.substr(0, text.find(character))));
  }

  Result<> write(std::string_view given) {
    Result<std::string> text = script_ ? script_->convert(given) : std::string(given);
    if (!text) return fail(text.error());
    if (changes_.line_end) *text = with_line_ends(*text, *changes_.line_end);
    const Encoded encoded = encode(*text, to_);
    if (!encoded.missing.empty()) {
      if (missing_.empty())
        first_missing_ = line_of(encoded.missing.substr(0, first_character(encoded.missing).length), *text);
      missing_ = encode(missing_ + encoded.missing, to_).missing;  // each once, and not too many
    }
    line_ += count_line_ends(given);
    return sink_(encoded.bytes);
  }

  const TextChanges& changes_;
  const Encoding to_;
  const ByteSink& sink_;
  std::optional<ScriptConverter> script_;
  std::uint64_t line_ = 1;  // of the text that is still to be written
  std::optional<Fault> damage_;
  std::string missing_;
  FilePlace first_missing_;
};

}  // namespace

Result<std::vector<Fault>> recode(ByteSource& source, const TextChanges& changes, const ByteSink& sink) {
  constexpr std::size_t kSampleSize = 4096;
  const std::string_view head = source.peek(kSampleSize).substr(0, kSampleSize);
  const std::optional<Encoding> utf16 = detect_utf16(head);
  if (head.find('\0') != std::string_view::npos && !utf16 && !changes.from)
    return fail("the file is not text; 'xqftools convert' changes the encoding of a record");

  const bool only_line_ends = changes.line_end && !changes.from && !changes.to && !changes.script;
  Recoder recoder(changes, only_line_ends && utf16 ? *utf16 : changes.to.value_or(Encoding::Utf8), sink);
  const Result<> done =
      only_line_ends && !utf16 ? change_line_ends(source, *changes.line_end, sink) : recoder.run(source);
  if (source.failure()) return fail(*source.failure());
  return done.map([&] { return recoder.losses(); });
}

}  // namespace chuhe::xqftools
