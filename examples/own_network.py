"""Trains a new network on Gipfel's samples, exports it, and rates it in a ladder.

scripts/python examples/own_network.py
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import gipfel

BATCH = 256
CHANNELS = 32
MOST_PIECES = 30


def grid_cell(spot: str) -> int:
    """The board fits a 7 x 7 grid, in which a 3 x 3 kernel covers a spot's six neighbours."""
    column = ord(spot[0]) - ord("b")
    return 7 * column + int(spot[1]) - 2 + max(0, column - 3)


class ConvNet(nn.Module):
    """A small residual network, with the inputs and outputs that Gipfel asks of any player."""

    def __init__(self) -> None:
        super().__init__()
        cells = torch.tensor([grid_cell(spot) for spot in gipfel.SPOTS])
        self.to_grid = nn.Parameter(torch.eye(49)[cells], requires_grad=False)
        self.spots = nn.Embedding(5, CHANNELS)
        self.counters = nn.Linear(4, CHANNELS)
        self.layers = nn.ModuleList(nn.Conv2d(CHANNELS, CHANNELS, 3, padding=1) for _ in range(3))
        self.hidden = nn.Linear(49 * CHANNELS, 128)
        self.heads = nn.Linear(128, 1 + 158 + 8)

    def forward(self, board: Tensor, counters: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        reserves = self.counters(counters.float() * 4 / MOST_PIECES)
        spots = self.spots(board) + reserves[:, None]
        grid = (spots.transpose(1, 2) @ self.to_grid).unflatten(2, (7, 7))
        for layer in self.layers:
            grid = grid + layer(grid).relu()
        outputs = self.heads(self.hidden(grid.flatten(1)).relu())
        return outputs[:, 0].tanh(), outputs[:, 1:159], outputs[:, 159:]


def loss_of(network: ConvNet, batch: gipfel.Batch) -> Tensor:
    """The policy's cross-entropy over the legal turns, plus the value's squared error."""
    data = {k: torch.from_numpy(v) for k, v in (batch | gipfel.padded_routes(batch)).items()}
    value, action_logits, fact_weights = network(data["board"], data["counters"])
    routes = action_logits.gather(1, data["route_action"].long())
    routes = routes + (data["route_facts"] * fact_weights[:, None]).sum(2)
    turn = data["route_turn"].long()  # A turn's logit is the highest of its routes'.
    turns = torch.full_like(routes, -1e9).scatter_reduce(1, turn, routes, "amax")
    policy = -(data["route_policy"] * turns.log_softmax(1).gather(1, turn)).sum(1).mean()
    return policy + 2 * nn.functional.mse_loss(value, data["value"])


def endless_batches(games: gipfel.Run) -> Iterator[gipfel.Batch]:
    random = np.random.default_rng(1)
    while True:
        for batch in gipfel.shuffled(games.samples(), BATCH, seed=int(random.integers(2**31))):
            yield gipfel.transformed(batch, random.integers(12, size=len(batch["board"])))


def train(games: gipfel.Run, steps: int) -> ConvNet:
    torch.manual_seed(1)
    network = ConvNet()
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, steps, pct_start=0.1)
    for step, batch in zip(range(steps), endless_batches(games), strict=False):
        loss = loss_of(network, batch)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        if step % 1000 == 0:
            print(f"step {step}: loss {loss.item():.3f}", flush=True)
    return network.eval()


def export(network: ConvNet, path: Path) -> None:
    example = gipfel.inputs([gipfel.Game(), gipfel.Game()])
    torch.onnx.export(
        network,
        (torch.from_numpy(example["board"]), torch.from_numpy(example["counters"])),
        path,
        input_names=["board", "counters"],
        output_names=["value", "action_logits", "fact_weights"],
        dynamic_shapes=[{0: torch.export.Dim.DYNAMIC}] * 2,
        verbose=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("runs/own_network"))
    parser.add_argument("--games", type=int, default=10_000, help="of self-play, to learn from")
    parser.add_argument("--steps", type=int, default=10_000, help=f"of {BATCH} samples each")
    parser.add_argument("--rating-games", type=int, default=200, help="for each two players")
    options = parser.parse_args()
    start = time.monotonic()

    games = gipfel.selfplay("default", options.out / "games", games=options.games, records=False)
    print(games.answer, flush=True)

    model = options.out / "convnet.onnx"
    export(train(games, options.steps), model)

    players = [
        {"type": "classic", "depth": 3},
        {"model": model, "simulations": 32},
        {"model": "default", "simulations": 32},
        {"model": "default", "simulations": 4},
    ]
    # A ladder resumes only with the models that it began with, so each try gets its own.
    folder = options.out / f"ladder-{len(list(options.out.glob('ladder-*'))) + 1}"
    ladder = gipfel.run(
        {"kind": "ladder", "players": players, "games": options.rating_games}, folder
    )
    for rating in ladder.result["ratings"]:
        print(
            "{value:+5.0f} ({low:+5.0f} to {high:+5.0f}) ".format(**rating["elo"]), rating["player"]
        )
    print(f"Report: {folder / 'report.html'}, after {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
