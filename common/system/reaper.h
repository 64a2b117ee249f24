#pragma once

#include <sys/types.h>

// What ends the engines of a program that cannot do it itself.
namespace chuhe {

/// A process of ours that holds a list of process groups, and kills them when our program has gone.
class Reaper {
 public:
  /// Starts it on the first call.
  static const Reaper& instance();

  /// Safe between `fork` and `exec`.
  void watch(pid_t group) const { tell(group); }
  void forget(pid_t group) const { tell(-group); }

 private:
  Reaper();
  ~Reaper();
  void tell(pid_t message) const;

  pid_t process_ = -1;
  int socket_ = -1;
  friend class Subreaper;
};

/// While one exists, the descendants that leave an engine's process group become our children once their parents are
/// gone. Its end kills all our children, so it suits a program that starts nothing but engines.
class Subreaper {
 public:
  Subreaper();
  Subreaper(const Subreaper&) = delete;
  Subreaper& operator=(const Subreaper&) = delete;
  ~Subreaper();
};

}  // namespace chuhe
