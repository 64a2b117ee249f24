"""scripts/benchmark: times every command, protocol and page request at two sizes."""
