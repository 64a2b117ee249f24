"""Train a Chuhe network on a GPU, from the samples that `play` writes."""
# The checks run without PyTorch and NumPy.
# mypy: disable-error-code=import, allow-subclassing-any, allow-untyped-decorators
import argparse
import math
import struct
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

FEATURES, COLUMNS, BUCKETS = 692, 704, 8  # column 692 is the bias; captured pieces go to the last, which stays 0
TYPES = [7, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 1, 1, 1, 1, 1]
CAPTURED, SAMPLE_BYTES, MAX_WEIGHT, HELD_OUT = 127, 36, 127 / 64, 1 << 18
HEADER = struct.pack("<8sI12s", b"CHUHENET", 1, b"xiangqi")
DEVICE = "cuda"


def may_stand(side: int, kind: int, point: int) -> bool:
    file, rank = point % 9, 9 - point // 9 if side else point // 9
    palace = 3 <= file <= 5 and rank <= 2
    return {1: rank >= 5 or (rank >= 3 and file % 2 == 0), 2: palace and (file + rank) % 2 == 1,
            3: rank <= 4 and rank % 2 == 0 and (file + rank) % 4 == 2, 7: palace}.get(kind, True)


def feature_tables() -> tuple[Tensor, Tensor]:
    """The feature by perspective, piece and point; and which features belong to each kind of piece."""
    features, groups = np.full((4, 32, 128), COLUMNS - 1), np.zeros((COLUMNS, 16), np.float32)
    places = [(o, k, p) for o in range(2) for k in range(1, 8) for p in range(90) if may_stand(o, k, p)]
    for index, (owner, kind, point) in enumerate(places):
        groups[index, owner * 8 + kind] = 1
        for perspective in range(4):
            side = perspective // 2
            rank = 9 - point // 9 if side else point // 9
            real = rank * 9 + (8 - point % 9 if perspective % 2 else point % 9)
            features[perspective, [(owner ^ side) * 16 + i for i in range(16) if TYPES[i] == kind], real] = index
    return torch.tensor(features, device=DEVICE).flatten(), torch.tensor(groups, device=DEVICE)


class Model(torch.nn.Module):
    """The NNUE, with factorised weights: a piece's features share a part, and so do the output buckets."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.features, self.groups = feature_tables()
        self.width = width
        self.used = (torch.arange(COLUMNS, device=DEVICE) <= FEATURES).float()[:, None]
        self.pieces = torch.arange(32, device=DEVICE) * 128
        self.both = torch.arange(2, device=DEVICE)
        own = torch.randn(COLUMNS, width, device=DEVICE) * 0.03
        own[FEATURES] = 0.1
        self.own = torch.nn.Parameter(own)
        self.shared = torch.nn.Parameter(torch.randn(16, width, device=DEVICE) * 0.02)
        self.own_output = torch.nn.Parameter(torch.zeros(BUCKETS, 2 * width, device=DEVICE))
        self.shared_output = torch.nn.Parameter(torch.randn(1, 2 * width, device=DEVICE) * 0.03)
        self.bias = torch.nn.Parameter(torch.zeros(BUCKETS, device=DEVICE))
        self.rounded_output = torch.zeros_like(self.own_output)
        self.is_rounded = torch.zeros((), dtype=torch.bool, device=DEVICE)

    def weights(self) -> tuple[Tensor, Tensor]:
        output = torch.where(self.is_rounded, self.rounded_output, self.own_output + self.shared_output)
        return (self.own + self.groups @ self.shared) * self.used, output

    @torch.no_grad()
    def clip(self) -> None:
        for own, shared in ((self.own, self.groups @ self.shared), (self.own_output, self.shared_output)):
            own.copy_((own + shared).clamp(-MAX_WEIGHT, MAX_WEIGHT) - shared)

    @torch.no_grad()
    def round_output(self) -> None:
        """Fix the coarse output weights, so that the rest can make up for their rounding."""
        self.rounded_output.copy_((self.weights()[1] * 64).round() / 64)
        self.is_rounded.fill_(True)

    def loss(self, samples: Tensor, result_share: float) -> Tensor:
        count = len(samples)
        points = samples[:, :32].long()
        sides = samples[:, 34:35].long() ^ self.both
        files = points.gather(1, sides * 16) % 9
        mirrored = (files + torch.randint(2, (count, 1), device=DEVICE)) > 4  # at random on the middle file
        active = self.features[((sides * 2 + mirrored) * 4096)[:, :, None] + (points + self.pieces)[:, None]]
        board = torch.zeros(2 * count, COLUMNS, dtype=torch.bfloat16, device=DEVICE)
        board.scatter_(1, active.view(-1, 32), 1.0)
        board[:, FEATURES].fill_(1)
        hidden, output = self.weights()
        activations = torch.nn.functional.hardtanh(board @ hidden.bfloat16(), 0.0, 1.0).view(count, -1)
        logits = (Square.apply(activations) @ output.bfloat16().T).float() + self.bias
        bucket = ((points != CAPTURED).sum(1, keepdim=True) - 1) * BUCKETS // 32
        score = samples[:, 32].float() + samples[:, 33].to(torch.int8).float() * 256
        target = torch.lerp(torch.sigmoid(score / 250), samples[:, 35].float() / 2, result_share)
        return (torch.sigmoid(logits.gather(1, bucket)[:, 0]) - target).square().mean()

    @torch.no_grad()
    def save(self, path: Path) -> None:
        hidden, output = self.weights()
        data = HEADER + struct.pack("<4i", FEATURES, self.width, BUCKETS, 250)
        parts = (hidden[:FEATURES + 1] * 255, "<i2"), (output * 64, "<i2"), (self.bias * 255**2 * 64, "<i4")
        for values, kind in parts:
            data += values.round().cpu().numpy().astype(kind).tobytes()
        path.write_bytes(data + struct.pack("<I", zlib.crc32(data)))


class Square(torch.autograd.Function):
    """Squaring, with fewer passes over memory than the built-in one takes."""

    @staticmethod
    def forward(ctx: Any, values: Tensor) -> Tensor:
        ctx.save_for_backward(values)
        return values * values

    @staticmethod
    def backward(ctx: Any, gradients: Tensor) -> Tensor:
        return torch.addcmul(gradients.new_zeros(()), gradients, ctx.saved_tensors[0], value=2)


def load_model(path: Path) -> Model:
    data = path.read_bytes()
    if not data.startswith(HEADER) or data[-4:] != struct.pack("<I", zlib.crc32(data[:-4])):
        raise ValueError(f"{path}: not a whole Xiangqi network of version 1")
    width = struct.unpack_from("<i", data, 28)[0]
    model = Model(width)
    rows = torch.tensor(np.frombuffer(data[40:-36], "<i2").reshape(-1, width).astype(np.float32), device=DEVICE)
    with torch.no_grad():
        model.own[:FEATURES + 1] = rows[:FEATURES + 1] / 255
        model.shared.copy_(model.groups.T @ model.own / model.groups.sum(0).clamp(min=1)[:, None])
        model.own -= model.groups @ model.shared
        output = rows[FEATURES + 1:].view(BUCKETS, -1) / 64
        model.shared_output.copy_(output.mean(0, keepdim=True))
        model.own_output.copy_(output - model.shared_output)
        model.bias.copy_(torch.tensor(struct.unpack("<8i", data[-36:-4])) / (255**2 * 64))
    return model


def read_samples(path: Path) -> Tensor:
    size = path.stat().st_size
    if size == 0 or size % SAMPLE_BYTES:
        raise ValueError(f"{path}: not the samples that `play` writes")
    return torch.from_numpy(np.memmap(path, np.uint8, "c")).to(DEVICE).view(-1, SAMPLE_BYTES)


def load_samples(paths: list[Path]) -> tuple[Tensor, Tensor]:
    """Those to train on, and a run from the middle of the last file to hold out."""
    parts = [read_samples(path) for path in paths]
    last = parts.pop()
    middle = len(last) // 2
    end = middle + min(HELD_OUT, len(last) // 20)
    return torch.cat([*parts, last[:middle], last[end:]]), last[middle:end].clone()


def as_cuda_graph(step: Callable[[], None]) -> Any:
    """The step as a CUDA graph: launching its many small kernels one by one takes longer than running them."""
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    with torch.cuda.graph(graph, stream=stream):
        step()
    return graph.replay


def train(model: Model, args: argparse.Namespace) -> None:
    samples, held_out = load_samples(args.samples)
    rate = torch.zeros((), device=DEVICE)
    parameters = [{"params": [model.own, model.own_output], "weight_decay": args.decay},
                  {"params": [model.shared, model.shared_output, model.bias], "weight_decay": 0}]
    optimiser = torch.optim.AdamW(parameters, rate, (0.9, 0.995), 1e-10, fused=True, capturable=True)
    recent = torch.zeros((), device=DEVICE)

    def step() -> None:
        loss = model.loss(samples[torch.randint(len(samples), (args.batch,), device=DEVICE)], args.result_share)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        model.clip()
        recent.lerp_(loss.detach(), 0.01)

    def report(when: str) -> None:
        with torch.no_grad():
            print(f"{when}: training loss {recent.item():.6f}, held-out {model.loss(held_out, args.result_share):.6f}"
                  f" (scores alone {model.loss(held_out, 0):.6f})", flush=True)

    report(f"{args.output}, {len(samples)} positions")
    replay = as_cuda_graph(step)
    start, steps, rounded = time.monotonic(), 0, False
    while (progress := (time.monotonic() - start) / args.seconds) < 1:
        if progress > 0.85 and not rounded:
            model.round_output()
            rounded = True
        rate.fill_(args.rate * min(1, (steps + 20) / 300) * (0.005 + 0.995 * (1 + math.cos(math.pi * progress)) / 2))
        for _ in range(20):
            replay()
        steps += 20
        torch.cuda.synchronize()
    report(f"  {steps * args.batch / len(samples):.1f} epochs, {steps} steps")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--from", dest="start", type=Path, help="go on from this network")
    parser.add_argument("--width", type=int, default=512)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--batch", type=int, default=16384)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--decay", type=float, default=0.03)
    parser.add_argument("--result-share", type=float, default=0.2)
    args = parser.parse_args(arguments)
    try:
        model = load_model(args.start) if args.start else Model(args.width)
        train(model, args)
        model.save(args.output)
    except (OSError, ValueError) as error:
        parser.exit(2, f"train.py: {error}\n")


if __name__ == "__main__":
    main()
