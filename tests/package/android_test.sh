#!/usr/bin/env bash
# android_test.sh ENGINE LEAGUE: under qemu, the engine makes only system calls that Android allows an app.
engine=$(realpath "$1") league=$(realpath "$2")
source "$(dirname "$0")/common.sh"

# Add a call only if bionic's libc/SYSCALLS.TXT or SECCOMP_ALLOWLIST_{COMMON,APP}.TXT has it for arm64, and neither of
# its SECCOMP_BLOCKLIST files does.
allowed='brk|clock_gettime|clone|close|exit|exit_group|fcntl|futex|gettid|ioctl|lseek|madvise|mmap|mprotect|mremap'
allowed+='|munmap|nanosleep|newfstatat|openat|ppoll|read|readlinkat|readv|rt_sigaction|rt_sigprocmask'
allowed+='|sched_getaffinity|set_tid_address|sysinfo|write|writev'

mkdir calls
traced=(-strace -D "$scratch/calls/%d" -d tid "$engine")
cp "$root/engine/nets/xiangqi.dat" 开局库.dat
cp "$root/engine/nets/xiangqi.net" 网络.net
expect '^Faults +none' "$league" match --lang en --games 2 --db match.db --margin 60000 \
  --engine name=uci proto=uci option.Threads=2 option.Hash=64 "option.EvalFile=$scratch/网络.net" \
  --engine name=ucci proto=ucci option.threads=0 "option.bookfiles=$scratch/开局库.dat" option.idle=small \
  --each cmd=qemu-aarch64 "${traced[@]/#/arg=}" tc=3+0.05
expect 'bestmove' qemu-aarch64 "${traced[@]}" <<<$'uci\nposition fen 4k4/4a4/9/9/9/9/9/9/4R4/3K5 w\ngo movetime 500'
expect 'Chuhe plays' qemu-aarch64 "${traced[@]}" --lang en <<<'h2e2'

made=$(cat calls/* | grep -aoE '^[0-9]+ ([a-z0-9_]+\(|Unknown syscall [0-9]+)' | cut -d' ' -f2- | tr -d '(' | sort -u)
grep -qx clone <<<"$made" || fail "qemu traced no thread"
if others=$(grep -vxE "$allowed" <<<"$made"); then fail "an app may be killed for: $(xargs <<<"$others")"; fi
echo "System calls: $(xargs <<<"$made")"
