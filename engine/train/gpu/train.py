"""Fits a network's weights with PyTorch. `chuhe-train` holds this script and drives it; see torch_fit.cpp.

It does the arithmetic of nnue/backpropagation.cpp and nnue/optimiser.cpp, on the layout of nnue/model.h.
Inputs, filters, quantisation and files are all the caller's.
"""
# The checks must pass with and without PyTorch, whose annotations have gaps.
# mypy: disable-error-code="import, no-any-return, no-untyped-call"
import json
import math
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import torch
from torch import Tensor

ON_GPU = torch.cuda.is_available()
DEVICE = "cuda" if ON_GPU else "cpu"
# The type of the wide matrix products.
WIDE = torch.bfloat16 if ON_GPU else torch.float32


def read(path: Path, kind: type) -> Tensor:
    return torch.from_numpy(np.fromfile(path, kind)).to(DEVICE)


def read_examples(folder: Path) -> Tensor:
    """Each file is deleted once it is read, since together they may fill the disk."""
    paths = sorted(folder.glob("examples-*"))
    examples = torch.empty(sum(path.stat().st_size for path in paths), dtype=torch.uint8, device=DEVICE)
    filled = 0
    for path in paths:
        part = torch.from_numpy(np.fromfile(path, np.uint8))
        examples[filled:filled + len(part)].copy_(part)
        filled += len(part)
        path.unlink()
    return examples


def multi_hot(indices: Tensor, counts: Tensor, size: int) -> Tensor:
    """How often each input is among the first `counts` of `indices`. Matrix products beat sparse sums on a GPU.

    There is at least one column after `size`, up to the multiple of 64 that tensor cores like.
    """
    used = torch.arange(indices.shape[-1], device=DEVICE) < counts
    table = torch.zeros(*indices.shape[:-1], size // 64 * 64 + 64, dtype=WIDE, device=DEVICE)
    return table.scatter_add_(-1, indices * used, used.expand_as(indices).to(WIDE))


def product(inputs: Tensor, weights: Tensor) -> Tensor:
    """`inputs` has more columns than `weights` has rows."""
    return inputs @ torch.nn.functional.pad(weights, (0, 0, 0, inputs.shape[-1] - len(weights))).to(WIDE)


def screlu(sums: Tensor) -> Tensor:
    return torch.nn.functional.hardtanh(sums, 0.0, 1.0).square()


class Network:
    """The forward pass and the loss."""

    def __init__(self, job: SimpleNamespace, mirror: Tensor) -> None:
        self.job = job
        self.mirror = mirror

    def field(self, examples: Tensor, name: str, kind: torch.dtype = torch.uint8) -> Tensor:
        first, end = getattr(self.job, f"example_{name}")
        return examples[:, first:end].contiguous().view(kind)

    def piece_inputs(self, examples: Tensor) -> Tensor:
        """By example and perspective. The input after the features is the bias's. Half the examples are mirrored."""
        features = self.field(examples, "features", torch.int16).long().view(len(examples), 2, -1)
        odd = torch.arange(len(examples), device=DEVICE)[:, None] % 2
        mirrored = (self.field(examples, "may_mirror") * odd).bool()[:, :, None]
        inputs = multi_hot(torch.where(mirrored, self.mirror[features], features),
                           self.field(examples, "count")[:, :, None], self.job.features)
        inputs[:, :, self.job.features].fill_(1)
        return inputs

    def attack_output(self, blocks: Tensor, examples: Tensor, linear: Tensor) -> Tensor:
        """`blocks` are those from the attack rows on."""
        job, count = self.job, len(examples)
        features = self.field(examples, "attack_features", torch.int16).long().view(count, 2, -1)
        inputs = multi_hot(features, self.field(examples, "attack_counts")[:, :, None], job.attack_features)
        by_owner = product(inputs, blocks[:job.attack_features]).float().view(count, 2, 2, -1)
        units = screlu(by_owner[:, 0] + by_owner[:, 1].flip(1)).view(count, -1)

        products = units @ blocks[job.attack_features:-4].T
        linear_weights, output_weights, scale_weights, biases = blocks[-4:, :job.dense_units]
        linear_input = (linear / 2).clamp(-2, 2)[:, None]
        hidden = torch.nn.functional.hardtanh(products[:, :-1] + biases + linear_input * linear_weights, 0.0, 1.0)
        return products[:, -1] + (hidden * (output_weights + linear_input * scale_weights)).sum(1)

    def losses(self, blocks: Tensor, examples: Tensor) -> tuple[Tensor, Tensor]:
        """The loss to descend, and the mean squared error."""
        job = self.job
        sliced = (job.features + 1 + 2 * job.buckets) * job.width // job.block
        rows = blocks[:sliced].view(job.width // job.block, -1, job.block).transpose(0, 1).reshape(-1, job.width)
        bucket = (self.field(examples, "bucket") == torch.arange(job.buckets, device=DEVICE)).float()
        sums = product(self.piece_inputs(examples), rows[:job.features + 1])
        outputs = screlu(sums).view(len(examples), -1) @ rows[job.features + 1:].view(job.buckets, -1).to(WIDE).T
        linear = ((outputs.float() + blocks[sliced:sliced + job.buckets, 0]) * bucket).sum(1)

        target = self.field(examples, "target", torch.float32)[:, 0]

        def loss_of(output: Tensor) -> tuple[Tensor, Tensor]:
            expected = torch.sigmoid(output * job.logits_per_output)
            return (2 * torch.nn.functional.huber_loss(expected, target, delta=job.max_error),
                    (expected.detach() - target).square().mean())

        if job.attack_features == 0:
            return loss_of(linear)
        added = self.attack_output(blocks[sliced + job.buckets:], examples, linear)
        loss, squared_error = loss_of(linear + added)
        return loss + job.linear_loss_weight * loss_of(linear)[0], squared_error


class Adam:
    """AdamW for values that start at zero. `settings` has a rate, a decay and an epsilon for each block."""

    def __init__(self, settings: Tensor, block: int) -> None:
        self.rate, self.decay, self.epsilon = settings.chunk(3, 1)
        self.value, self.mean, self.square = torch.zeros(3, len(settings), block, device=DEVICE)

    def step(self, gradient: Tensor, schedule: Tensor) -> Tensor:
        """Returns the change."""
        self.mean.lerp_(gradient, 0.1)
        self.square.lerp_(gradient.square(), 0.001)
        change = -self.rate * schedule * (self.mean / (self.square.sqrt() + self.epsilon) + self.decay * self.value)
        self.value += change
        return change


class Trainer:
    def __init__(self, folder: Path, job: SimpleNamespace) -> None:
        torch.manual_seed(job.seed)
        self.folder, self.job = folder, job
        self.network = Network(job, read(folder / "mirror", np.int32).long())
        self.examples = read_examples(folder).view(-1, job.example_bytes)
        self.blocks = read(folder / "weights", np.float32).view(-1, job.block)

        table = read(folder / "factors", np.int32).long().view(-1, 3)
        self.factors = table[:, 1].contiguous(), table[:, 2].contiguous()
        settings = torch.tensor(job.adam, device=DEVICE)[table[:, 0]]
        shared = torch.zeros(int(table.max()) + 1, 3, device=DEVICE)
        for factors in self.factors:
            shared[factors] = settings[:, [0, 2, 3]]
        shared[0, 0] = 0  # it stands for no factor
        shared[:, 2].clamp_(min=1e-12)  # no block may have the others
        self.own, self.shared = Adam(settings[:, [0, 1, 3]], job.block), Adam(shared, job.block)

        self.batch = torch.zeros(job.batch_size, dtype=torch.long, device=DEVICE)
        self.schedule, self.squared_errors = torch.zeros(2, device=DEVICE)
        self.steps, self.progress = 0, 0.0
        self.run_step = as_cuda_graph(self.step) if ON_GPU else self.step
        for adam in self.own, self.shared:
            adam.mean.zero_()
            adam.square.zero_()
        self.start = time.monotonic()

    def step(self) -> None:
        blocks = self.blocks.detach().requires_grad_()
        loss, squared_error = self.network.losses(blocks, self.examples[self.batch])
        gradient = torch.autograd.grad(loss, blocks)[0]
        shared = torch.zeros_like(self.shared.value)
        for factors in self.factors:
            shared.index_add_(0, factors, gradient)
        shared = self.shared.step(shared, self.schedule)
        self.blocks += self.own.step(gradient, self.schedule) + shared[self.factors[0]] + shared[self.factors[1]]
        self.blocks.clamp_(-self.job.max_weight, self.job.max_weight)
        self.squared_errors += squared_error

    def run_epoch(self) -> str:
        job, start, steps_before = self.job, time.monotonic(), self.steps
        self.squared_errors.zero_()
        order = torch.randperm(len(self.examples), device=DEVICE)
        for batch in order.split(job.batch_size)[:job.batches]:
            self.steps += 1
            warmed = math.sqrt(1 - 0.999**self.steps) * min(self.steps / 50, 1)
            self.schedule.fill_(warmed * (0.01 + 0.99 * (1 + math.cos(math.pi * self.progress)) / 2))
            self.batch.copy_(batch)
            self.run_step()
            if ON_GPU and self.steps % 20 == 0:
                torch.cuda.synchronize()  # so that the clock sees the work done, not the work queued
            self.progress = max(self.steps / (job.batches * job.epochs),
                                (time.monotonic() - self.start) / max(job.seconds, 1e-9))
            if self.progress >= 1:
                break
        self.blocks.cpu().numpy().tofile(self.folder / "weights")
        steps = self.steps - steps_before
        return (f"{int(self.progress >= 1)} {self.squared_errors.item() / steps} "
                f"{steps * job.batch_size / (time.monotonic() - start)}")


def as_cuda_graph(step: Callable[[], None]) -> Callable[[], None]:
    """The step as a CUDA graph: launching its many small kernels one by one takes longer than running them."""
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    with torch.cuda.graph(graph, stream=stream):
        step()
    replay: Callable[[], None] = graph.replay
    return replay


def describe_device() -> str:
    """Its free bytes, and its name."""
    if ON_GPU:
        return f"{torch.cuda.mem_get_info()[0]} {torch.cuda.get_device_name()}"
    return f"{os.sysconf('SC_PAGE_SIZE') * os.sysconf('SC_PHYS_PAGES') // 2} the processor"


def main() -> None:
    torch.set_flush_denormal(True)  # the moments of unused weights decay into them, which slows a processor
    while line := sys.stdin.readline().rstrip("\n"):
        if line == "device":
            print(describe_device(), flush=True)
        elif line.startswith("job "):
            trainer = Trainer(Path(line.removeprefix("job ")), SimpleNamespace(**json.loads(sys.stdin.readline())))
            print("ready", flush=True)
        else:
            print(trainer.run_epoch(), flush=True)


if __name__ == "__main__":
    try:
        main()
    except RuntimeError as error:
        sys.exit(str(error).partition("\n")[0])  # the caller shows the last line, and CUDA's errors end in hints
