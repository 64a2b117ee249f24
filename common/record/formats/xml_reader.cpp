#include "common/record/formats/xml_reader.h"

#include <algorithm>

#include <expat.h>

#include "common/core/strings.h"
#include "common/core/translation.h"

namespace chuhe {

namespace {

/// Expat's reasons that the catalogues have. Rarer ones stay in its words.
[[maybe_unused]] constexpr std::string_view kExpatReasons[] = {msg("syntax error"),
                                                               msg("no element found"),
                                                               msg("not well-formed (invalid token)"),
                                                               msg("unclosed token"),
                                                               msg("partial character"),
                                                               msg("mismatched tag"),
                                                               msg("duplicate attribute"),
                                                               msg("undefined entity"),
                                                               msg("reference to invalid character number"),
                                                               msg("unclosed CDATA section"),
                                                               msg("XML declaration not well-formed"),
                                                               msg("XML or text declaration not at start of entity")};

}  // namespace

XmlReader::XmlReader() : parser_(XML_ParserCreate("UTF-8")) {
  if (parser_ == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser_, this);
  XML_SetElementHandler(
      parser_,
      [](void* data, const char* name, const char** attributes) {
        auto& self = *static_cast<XmlReader*>(data);
        self.attributes_.clear();
        for (const char** pair = attributes; *pair != nullptr; pair += 2)
          self.attributes_.push_back({pair[0], pair[1]});
        ++self.depth_;
        self.open(name, self.attributes_);
      },
      [](void* data, const char* name) {
        auto& self = *static_cast<XmlReader*>(data);
        self.close(name);
        self.ended_ = --self.depth_ == 0;
      });
  XML_SetCharacterDataHandler(parser_, [](void* data, const char* text, int size) {
    static_cast<XmlReader*>(data)->add_text({text, std::size_t(size)});
  });
}

XmlReader::~XmlReader() { XML_ParserFree(parser_); }

std::optional<Fault> XmlReader::parse(std::string_view text, std::uint64_t lines_above) {
  // XML allows nothing before its declaration, but files that went through an editor or a forum have it.
  const std::size_t start = std::min(text.find('<'), text.size());
  first_line_ = lines_above + std::ranges::count(text.substr(0, start), '\n');
  text.remove_prefix(start);
  if (XML_Parse(parser_, text.data(), int(text.size()), XML_TRUE) == XML_STATUS_OK || ended_) return std::nullopt;
  return Fault{Severity::Error, here(),
               tr("the XML is truncated or damaged: {}", translate(XML_ErrorString(XML_GetErrorCode(parser_))))};
}

void XmlReader::refuse(std::string message) {
  if (!refusal_) refusal_ = {Severity::Error, here(), std::move(message)};
  XML_StopParser(parser_, XML_FALSE);
}

FilePlace XmlReader::here() const { return FilePlace::line(first_line_ + XML_GetCurrentLineNumber(parser_)); }

std::string XmlReader::to_tag_name(std::string_view name) {
  constexpr std::string_view kReserved[] = {"fen", "format", "game", "result", "setup", "variant"};
  std::string tag(name);
  std::ranges::replace(tag, ':', '_');
  return std::ranges::find(kReserved, to_lower(name)) == std::end(kReserved) ? tag : tag + "Text";
}

std::string_view XmlReader::value_of(std::span<const XmlAttribute> attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &XmlAttribute::name);
  return found == attributes.end() ? std::string_view() : found->value;
}

}  // namespace chuhe
