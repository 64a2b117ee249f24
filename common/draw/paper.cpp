#include "common/draw/paper.h"

#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe::draw {

Result<Paper> parse_paper(std::string_view name) {
  constexpr std::string_view kNames[] = {"a4", "a5", "b5", "letter"};
  static constexpr Paper kPapers[] = {{}, {419.528, 595.276}, {498.898, 708.661}, {612, 792}};
  return parse_choice<int>(name, kNames, tr("a paper")).map([](int index) { return kPapers[index]; });
}

}  // namespace chuhe::draw
