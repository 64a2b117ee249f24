#pragma once

/// Compiles a function once for each vector width, and picks among them at start-up. The sanitizers' run-times are not
/// ready at the time of that choice.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__SANITIZE_ADDRESS__)
#define CHUHE_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define CHUHE_VECTORISED
#endif
