#pragma once

#include <memory>
#include <string>

#include "common/core/result.h"

namespace chuhe {

/// A library that is loaded while the program runs. It stays loaded as long as a copy of this object exists.
class SharedLibrary {
 public:
  /// Errors start with the path.
  static Result<SharedLibrary> open_file(const std::string& path);
  /// Loads a library that the system finds by its name.
  static Result<SharedLibrary> open_installed(const std::string& name);

  /// Null if there is no such function or variable.
  template <class T>
  T* find(const char* symbol) const {
    return reinterpret_cast<T*>(address_of(symbol));
  }

 private:
  explicit SharedLibrary(std::shared_ptr<void> handle) : handle_(std::move(handle)) {}
  void* address_of(const char* symbol) const;

  std::shared_ptr<void> handle_;
};

}  // namespace chuhe
