"""Times repeated work with and without the recorder, in turns. It needs the real PyTorch, and to be captured.

The driver does nothing and the tensors are tiny, so all of the time is the host's. A GPU only adds to both sides.
"""

import itertools
import time

import driver
import torch
from kernels import mark, scale

ROUNDS, REPEATS, LAYERS = 20, 100, 8


def double(x):
    y = torch.zeros_like(x)
    scale[(8,)](x, y, x.numel(), 1, 2.0, BLOCK=32)
    return y


class Double(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        return double(x)

    @staticmethod
    def backward(context, gradient):
        return double(gradient)


torch.set_num_threads(1)
batch, output, counter = torch.zeros(16, 16), torch.zeros(16, 16), itertools.count()
layers = torch.nn.ModuleList(torch.nn.Linear(16, 16) for _ in range(LAYERS))
optimiser = torch.optim.SGD(layers.parameters())


def training_step():
    x = batch
    for layer in layers:
        x = Double.apply(layer(x))
    x.square().sum().backward()
    optimiser.step()
    optimiser.zero_grad()


def microseconds(work, call):
    driver.Launcher.__call__ = call
    driver.launches.clear()
    start = time.process_time()
    for _ in range(REPEATS):
        work()
    return (time.process_time() - start) * 1e6 / REPEATS


for name, work in {
    f"a training step with {2 * LAYERS} launches": training_step,
    "one launch": lambda: scale[(8,)](batch, output, 256, 1, 0.5, BLOCK=32),
    "one launch, with a counter that never repeats": lambda: mark[(1,)](batch, next(counter)),
}.items():
    work()
    recording = driver.Launcher.__call__
    rounds = [(microseconds(work, recording.__wrapped__), microseconds(work, recording)) for _ in range(ROUNDS)]
    plain, recorded = map(min, zip(*rounds, strict=True))
    print(f"{name}: {plain:.1f} us plain, {recorded:.1f} us recorded, ratio {recorded / plain:.2f}")
