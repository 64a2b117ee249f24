#include "common/cli/inputs.h"
#include "common/cli/output.h"
#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "common/core/translation.h"
#include "common/system/file_guard.h"
#include "common/text/binary_text.h"
#include "common/text/detect.h"
#include "xqftools/commands.h"
#include "xqftools/recode.h"

namespace chuhe::xqftools {
namespace {

/// For Base64 and hexadecimal. Text is streamed, and may have any length.
constexpr std::size_t kMaxInput = std::size_t(1) << 30;

Result<Script> parse_script(std::string_view name) {
  constexpr std::string_view kNames[] = {"simplified", "traditional"};
  return parse_choice<Script>(name, kNames, translate("a script"));
}

Result<std::string_view> parse_line_end(std::string_view text) {
  const std::string name = to_lower(text);
  if (name == "lf" || name == "unix") return "\n";
  if (name == "crlf" || name == "dos") return "\r\n";
  if (name == "cr" || name == "mac") return "\r";
  return fail("{} is not a line end; choose lf, crlf or cr", in_quotes(text));
}

/// Returns what was lost.
Result<std::vector<Fault>> transform(const std::string& path, const cli::Arguments& arguments,
                                     const TextChanges& changes, const ByteSink& sink) {
  Result<ByteSource> source = ByteSource::open(path);
  if (!source) return fail(source.error());
  if (!arguments.has("hex") && !arguments.has("base64") && !arguments.has("from-base64"))
    return recode(*source, changes, sink);
  const auto convert_bytes = [&](std::string_view bytes) -> Result<std::string> {
    if (arguments.has("hex")) return to_hex_dump(bytes);
    return arguments.has("base64") ? to_base64(bytes) : from_base64(decode_text(bytes));
  };
  return source->rest(kMaxInput).and_then(convert_bytes).and_then(sink).map([] { return std::vector<Fault>(); });
}

/// Converts one file, and reports its faults. Returns an exit status; the error is that of the output.
Result<int> convert_file(const std::string& path, const std::string& target, const cli::Arguments& arguments,
                         const TextChanges& changes) {
  const bool in_place = arguments.has("in-place");
  const FileGuard guard(path);
  // It is opened for the first bytes, so that a refused input makes no folders.
  std::optional<Result<cli::Output>> output;
  Result<> written;
  const auto write = [&](std::string_view bytes) {
    if (!output) output.emplace(cli::Output::open(target));
    return written = output->and_then([&](cli::Output& opened) { return opened.write(bytes); });
  };
  const Result<std::vector<Fault>> losses = transform(path, arguments, changes, write);
  if (!written) return fail(written.error());

  const auto report = [&](FilePlace place, std::string_view message) {
    cli::print_message(tr("{}: error: {}", describe(cli::InputFile{path}.display_name(), place), message));
  };
  if (!losses) {
    report({}, losses.error().message);
    return kExitNothingDone;
  }
  for (const Fault& loss : *losses) report(loss.place, loss.message);
  if (in_place && !losses->empty()) {
    report({}, tr("left as it is, since rewriting it would lose something"));
    return kExitNothingDone;
  }
  const auto commit = [&] { return output->value().commit(); };
  return write("").and_then([&] { return in_place ? guard.replace(commit) : commit(); }).map([&] {
    return losses->empty() ? kExitDone : kExitSomeRejected;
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
  if (!paths || (paths->size() > 1 && !in_place)) arguments.refuse(tr("name one file, or several with --in-place"));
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
    const Result<int> status = convert_file(path, in_place ? path : output, arguments, changes);
    if (!status && !in_place) return status;
    if (!status) cli::print_message(status.error().message);
    written += status && status != kExitNothingDone ? 1 : 0;
    faults |= status != kExitDone;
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
