#pragma once

#include <sys/types.h>

// Makes sure that no engine outlives our program, even if that is killed.
namespace chuhe {

/// A process of ours that holds a list of process groups, and kills them when our program has gone.
class Reaper {
 public:
  /// Starts it on the first call.
  static const Reaper& instance();

  /// Safe between `fork` and `exec`.
  void watch(pid_t group) const { tell(group); }
  void forget(pid_t group) const { tell(-group); }

  pid_t process_id() const { return process_; }

 private:
  Reaper();
  ~Reaper();
  void tell(pid_t message) const;

  pid_t process_ = -1;
  int socket_ = -1;
};

/// From now on, a descendant whose parent has gone becomes our child, even if it has left its process group.
void adopt_orphans();
/// Kills all our children but the reaper, and ends `adopt_orphans`.
void kill_children();

}  // namespace chuhe
