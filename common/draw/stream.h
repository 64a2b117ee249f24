#pragma once

#include <string>

#include <cairo-pdf.h>

#include "common/draw/canvas.h"

// Surfaces that write a file's bytes into a string.
namespace chuhe::draw {

/// Cairo's callback, for a `std::string`.
inline cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned size) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
  return CAIRO_STATUS_SUCCESS;
}

/// The size is in points. `bytes` must outlive the context, and is whole after `finish`.
inline Context new_pdf(std::string& bytes, double width, double height, const std::string& title, const char* creator) {
  const Surface surface(cairo_pdf_surface_create_for_stream(append_bytes, &bytes, width, height));
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, creator);
  if (!title.empty()) cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
  return Context(cairo_create(surface.get()));
}

inline Result<> finish(const Context& cr) {
  cairo_surface_t* surface = cairo_get_target(cr.get());
  const cairo_status_t drawn = cairo_status(cr.get());
  cairo_surface_finish(surface);
  return check(drawn != CAIRO_STATUS_SUCCESS ? drawn : cairo_surface_status(surface));
}

}  // namespace chuhe::draw
