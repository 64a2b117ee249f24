#!/usr/bin/env python3
"""Measures how fast treeview records a large trace, in how much memory, and how fast its nodes open."""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def record(treeview: str, nodes: int, tree: Path) -> None:
    start = time.perf_counter()
    command = [treeview, "record", "--nodes", str(nodes), "-o", str(tree)]
    _, status, usage = os.wait4(os.posix_spawnp(treeview, command, os.environ), 0)
    if status != 0:
        raise SystemExit("the recording failed")
    # The usage includes the engine's: its time is added, and the larger of the two peaks is kept.
    print(f"record: {time.perf_counter() - start:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of CPU); "
          f"the larger process took {usage.ru_maxrss / 1024:.0f} MB; the file has {tree.stat().st_size / 1e6:.0f} MB")


def fetch(url: str) -> Any:
    with WITHOUT_PROXY.open(url) as answer:
        return json.load(answer)


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def open_nodes(url: str, server: int, count: int) -> None:
    overview = fetch(f"{url}api/tree")
    top = overview["top"]["id"]
    passes = fetch(f"{url}api/node?id={top}")["children"]
    print(f"nodes: {sum(node['nodes'] for node in passes)} in the tree, {overview['search']['reported_nodes']} counted")
    # Most nodes are leaves, so the widest ones are added.
    ids = [top, *(node["id"] for node in passes), *random.Random(1).sample(range(1, top), min(count, top - 1))]
    times = []
    before = processor_seconds(server)
    for node in ids:
        start = time.perf_counter()
        fetch(f"{url}api/node?id={node}")
        times.append(1000 * (time.perf_counter() - start))
    print(f"over 50 ms: the openings number {[index + 1 for index, taken in enumerate(times) if taken > 50]}")
    print(f"opening {len(ids)} nodes: {statistics.median(times):.1f} ms in the median, {max(times):.1f} ms at worst "
          f"({1000 * (processor_seconds(server) - before) / len(ids):.1f} ms of the server's CPU each)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--treeview", default="build/bin/treeview")
    parser.add_argument("--nodes", type=int, default=10_000_000, help="to record")
    parser.add_argument("--opens", type=int, default=2000, help="nodes to open, drawn at random")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder, "tree.db")
        record(options.treeview, options.nodes, tree)
        with subprocess.Popen([options.treeview, "serve", str(tree)], stdout=subprocess.PIPE, text=True) as server:
            try:
                url = re.search(r"http://\S+/", server.stdout.readline() if server.stdout else "")
                if not url:
                    raise SystemExit("the server did not start")
                open_nodes(url.group(), server.pid, options.opens)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
