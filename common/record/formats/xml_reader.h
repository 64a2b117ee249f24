#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/record/entry.h"

struct XML_ParserStruct;

namespace chuhe {

/// An attribute of the element that opens. It points into Expat's memory.
struct XmlAttribute {
  std::string_view name;
  std::string_view value;
};

/// The base of the XML formats' readers. Expat calls it for each element.
class XmlReader {
 public:
  XmlReader();
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;
  virtual ~XmlReader();

 protected:
  /// `text` is UTF-8. Returns the error if it is damaged before its root ends.
  std::optional<Fault> parse(std::string_view text, std::uint64_t lines_above = 0);
  /// Stops the parse. The first reason is kept.
  void refuse(std::string message);
  const std::optional<Fault>& refusal() const { return refusal_; }

  FilePlace here() const;
  /// Of the element that opens or closes; the root has 1.
  int depth() const { return depth_; }
  /// Empty if there is no such attribute.
  static std::string_view value_of(std::span<const XmlAttribute> attributes, std::string_view name);

  /// The name of an element or attribute as that of a tag, which PGN must read back as a plain tag.
  static std::string to_tag_name(std::string_view name);

 private:
  virtual void open(std::string_view name, std::span<const XmlAttribute> attributes) = 0;
  virtual void close(std::string_view name) = 0;
  virtual void add_text(std::string_view text) = 0;

  XML_ParserStruct* parser_;
  std::vector<XmlAttribute> attributes_;
  std::optional<Fault> refusal_;
  std::uint64_t first_line_ = 0;
  int depth_ = 0;
  bool ended_ = false;
};

}  // namespace chuhe
