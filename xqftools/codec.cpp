#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "common/notation/characters.h"
#include "common/notation/chinese.h"
#include "common/system/file_guard.h"
#include "common/text/binary_text.h"
#include "common/text/detect.h"
#include "common/text/line_ends.h"
#include "common/text/text_stream.h"
#include "xqftools/commands.h"
#include "xqftools/script.h"

namespace chuhe::xqftools {
namespace {

constexpr std::size_t kMaxInput = std::size_t(1) << 30;

/// The changes to text that the command line asks for.
struct TextChanges {
  std::optional<Encoding> from;
  std::optional<Encoding> to;
  std::optional<Script> script;
  std::optional<std::string_view> line_end;
};

/// A file's new bytes, and a message for each kind of character that was lost.
struct Recoded {
  std::string bytes;
  std::vector<std::string> losses;
};

Result<Script> parse_script(std::string_view name) {
  constexpr std::string_view kNames[] = {"simplified", "traditional"};
  return parse_choice<Script>(name, kNames, "a script");
}

Result<std::string_view> parse_line_end(std::string_view text) {
  const std::string name = to_lower(text);
  if (name == "lf" || name == "unix") return "\n";
  if (name == "crlf" || name == "dos") return "\r\n";
  if (name == "cr" || name == "mac") return "\r";
  return fail("{} is not a line end; choose lf, crlf or cr", in_quotes(text));
}

Result<Recoded> recode(ByteSource& source, std::string_view bytes, const TextChanges& changes) {
  // Line ends alone need no decoding, so nothing else can change.
  if (changes.line_end && !changes.from && !changes.to && !changes.script && !detect_utf16(bytes))
    return Recoded{with_line_ends(bytes, *changes.line_end)};

  Recoded recoded;
  TextStream stream(source, changes.from);
  std::string text;
  while (stream.append_to(text)) continue;
  text.erase(0, text.size() - without_byte_order_mark(text).size());
  const auto line_of = [&](std::string_view character) {
    return count_line_ends(std::string_view(text).substr(0, text.find(character))) + 1;
  };
  const Encoding from = stream.encoding().value_or(Encoding::Utf8);
  if (stream.damaged())
    recoded.losses.push_back(
        fmt::format("{}: error: text that is not valid {} is replaced by U+FFFD", line_of("\uFFFD"), to_string(from)));

  const Encoding to = changes.to.value_or(changes.line_end && !changes.from && !changes.script ? from : Encoding::Utf8);
  if (changes.script) {
    Result<std::string> converted = to_script(text, *changes.script, to);
    if (!converted) return fail(converted.error());
    text = std::move(*converted);
  }
  if (changes.line_end) text = with_line_ends(text, *changes.line_end);
  const Encoded encoded = encode(text, to);
  if (!encoded.missing.empty())
    recoded.losses.push_back(fmt::format("{}: error: {} cannot hold the characters {}; each is written as ?{}{}",
                                         line_of(encoded.missing.substr(0, first_character(encoded.missing).length)),
                                         to_string(to), in_quotes(encoded.missing),
                                         hong_kong_advice(encoded.missing, to),
                                         is_big5(to) && !changes.script ? ". Try --script traditional" : ""));
  recoded.bytes = std::string(file_prefix(to)) + encoded.bytes;
  return recoded;
}

Result<Recoded> transform(const std::string& path, const cli::Arguments& arguments, const TextChanges& changes) {
  Result<ByteSource> source = ByteSource::open(path);
  if (!source) return fail(source.error());
  const Result<std::string_view> bytes = source->rest(kMaxInput);
  if (!bytes) return fail(bytes.error());
  if (arguments.has("hex")) return Recoded{to_hex_dump(*bytes)};
  if (arguments.has("base64")) return Recoded{to_base64(*bytes)};
  if (arguments.has("from-base64"))
    return from_base64(decode_text(*bytes)).map([](std::string decoded) { return Recoded{std::move(decoded)}; });
  if (bytes->substr(0, 4096).find('\0') != std::string_view::npos && !detect_utf16(*bytes) && !changes.from)
    return fail("the file is not text; 'xqftools convert' changes the encoding of a record");
  return recode(*source, *bytes, changes);
}

Result<> replace_file(const std::string& path, std::string_view bytes, const FileGuard& guard) {
  return cli::Output::open(path).and_then([&](cli::Output output) {
    return output.write(bytes).and_then([&] { return guard.replace([&] { return output.commit(); }); });
  });
}

Result<int> codec(cli::Arguments& arguments) {
  const TextChanges changes{arguments.get("input-encoding", parse_encoding), arguments.get("encoding", parse_encoding),
                            arguments.get("script", parse_script), arguments.get("line-ends", parse_line_end)};
  for (const std::string_view name : {"base64", "from-base64", "hex"})
    arguments.exclude(name, {"input-encoding", "encoding", "script", "line-ends"});
  arguments.exclude("hex", {"base64", "from-base64"});
  arguments.exclude("base64", {"from-base64"});
  arguments.exclude("in-place", {"output"});
  const bool in_place = arguments.has("in-place");
  const auto paths = cli::paths_or_stdin(arguments.operands());
  if (!paths || (paths->size() > 1 && !in_place)) arguments.refuse("name one file, or several with --in-place");
  if (arguments.fault()) return fail(*arguments.fault());
  const std::string output = arguments.value("output").value_or("-");
  if (const Result<> distinct = cli::check_output_is_not_input(output, paths->front()); !distinct)
    return fail("{}; use --in-place for that", distinct.error().message);
  // Base64 can hold a file of any kind.
  if (const Result<> named = cli::check_text_output_name(output); !named && !arguments.has("from-base64"))
    return fail(named.error());

  std::size_t written = 0;
  bool faults = false;
  for (const std::string& path : *paths) {
    const std::string name = printable(cli::InputFile{path}.display_name());
    const FileGuard guard(path);
    const Result<Recoded> recoded = transform(path, arguments, changes);
    std::vector<std::string> problems = recoded ? recoded->losses : std::vector{" error: " + recoded.error().message};
    if (recoded && in_place && !problems.empty()) {
      problems.emplace_back(" error: left as it is, since rewriting it would lose something");
    } else if (recoded) {
      const Result<> done =
          in_place ? replace_file(path, recoded->bytes, guard) : cli::write_output(output, recoded->bytes);
      if (!done && !in_place) return fail(done.error());
      if (!done) cli::print_message(done.error().message);
      faults |= !done;
      written += done ? 1 : 0;
    }
    for (const std::string& problem : problems) cli::print_message(fmt::format("{}:{}", name, problem));
    faults |= !problems.empty();
  }
  return written == 0 ? kExitNothingDone : faults ? kExitSomeRejected : kExitDone;
}

}  // namespace

cli::Command codec_command() {
  return {.name = "codec",
          .summary = "Change a file's encoding, script or line ends, or show it as Base64 or hexadecimal.",
          .operands = "FILE...",
          .description =
              "Works on any text, not only on records. The encodings are utf-8, gbk, gb18030, big5, big5-hkscs, "
              "utf-16le, utf-16be and windows-1252. --script converts all the text, names included. To change only the "
              "moves of a record, use 'convert --notation'.",
          .options = {{"output", "FILE", "write to this file (default: the standard output)", 'o'},
                      {"in-place", "", "rewrite each file, unless a character would be lost"},
                      {"input-encoding", "NAME", "read text in this encoding (default: detected)", 0, false, "from"},
                      {"encoding", "NAME",
                       "write this encoding (default: utf-8, but --line-ends alone keeps the file's)", 0, false, "to"},
                      {"script", "SCRIPT", "convert Chinese to simplified or traditional characters"},
                      {"line-ends", "KIND", "end lines with lf, crlf or cr"},
                      {"base64", "", "encode the bytes as Base64"},
                      {"from-base64", "", "decode Base64"},
                      {"hex", "", "show the bytes in hexadecimal"}},
          .examples = {{"xqftools codec notes.txt --encoding big5 --script traditional -o taiwan.txt",
                        "Turn simplified text into traditional Big5."},
                       {"xqftools codec --line-ends crlf --in-place a.pgn b.pgn", "Give files Windows's line ends."}},
          .run = codec};
}

}  // namespace chuhe::xqftools
