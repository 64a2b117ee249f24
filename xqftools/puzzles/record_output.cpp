#include "xqftools/puzzles/record_output.h"

#include "common/cli/output_name.h"
#include "common/core/strings.h"
#include "xqftools/commands.h"

namespace chuhe::xqftools::puzzles {

std::vector<cli::Option> RecordOutput::with_options(std::string_view output_help, std::vector<cli::Option> options) {
  options.insert(options.begin(), {"output", "FILE", output_help, 'o'});
  options.push_back({"to", "FORMAT", "write pgn, cbl, dhtmlxq, json, html or pdf (default: as the extension says)"});
  constexpr std::string_view kShared[] = {"notation", "encoding", "title", "paper", "columns"};
  for (const cli::Option& option : convert_command().options)
    if (std::ranges::find(kShared, option.name) != std::end(kShared)) options.push_back(option);
  return options;
}

RecordOutput::RecordOutput(cli::Arguments& arguments)
    : path_(arguments.value("output").value_or("-")),
      write_{.format =
                 arguments.get("to", parse_output_format).value_or(output_format_of(path_).value_or(OutputFormat::Pgn)),
             .encoding = arguments.get("encoding", parse_encoding)},
      binding_(read_binding(arguments, write_.format)) {
  binding_.as_puzzles = true;
  write_.notation = binding_.print.notation.value_or(write_.notation);
  if (const Result<> valid = write_.validate().and_then([&] { return check_path(); }); !valid)
    arguments.refuse(valid.error().message);
}

Result<> RecordOutput::check_path() const {
  if (path_.empty()) return fail("--output: the name is empty");
  if (!write_.holds_many_games() || path_.ends_with('/') || cli::is_folder(path_))
    return fail("the output is one file of many records; write PGN, and give that to 'xqftools convert --split'");
  if (!is_text(write_.format) && path_ == "-" && cli::output_is_terminal())
    return fail("{} is not text; name the output with -o", display_name(write_.format));
  return output_format_of(path_) == write_.format ? Result<>()
                                                  : cli::check_output_name(path_, {extension_of(write_.format)});
}

std::size_t RecordOutput::capacity() const { return write_.format == OutputFormat::Pdf ? print::kMostGames : SIZE_MAX; }

Result<> RecordOutput::open(const cli::Inputs& inputs) {
  return to_one_file(path_, inputs, binding_).map([&](std::unique_ptr<Destination> opened) {
    destination_ = std::move(opened);
  });
}

}  // namespace chuhe::xqftools::puzzles
