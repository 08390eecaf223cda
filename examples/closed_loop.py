"""A PyTorch network that starts knowing nothing, and improves by its own self-play.

scripts/python examples/closed_loop.py
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import gipfel

WINDOW = 4  # Each round learns from this many rounds' games.
OPPONENT = {"type": "classic", "depth": 2}

torch.manual_seed(1)
torch.set_num_threads(1)  # Each of Gipfel's threads calls the network for itself.
layers = nn.Sequential(
    nn.Linear(37 * 5 + 4, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, 167)
)
optimiser = torch.optim.AdamW(layers.parameters(), 2e-3, fused=True)
random = np.random.default_rng(1)


def forward(board: NDArray[np.int32], counters: NDArray[np.int32]) -> tuple[Tensor, ...]:
    spots = torch.eye(5).index_select(0, torch.from_numpy(board).flatten()).view(len(board), -1)
    outputs = layers(torch.cat([spots, torch.from_numpy(counters) / 4], 1))
    return outputs[:, 0].tanh(), outputs[:, 1:159], outputs[:, 159:]


def network(board: NDArray[np.int32], counters: NDArray[np.int32]) -> list[NDArray[np.float32]]:
    with torch.no_grad():
        return [output.numpy() for output in forward(board, counters)]


def loss_of(batch: gipfel.Batch) -> Tensor:
    """The policy's cross-entropy over the legal turns, plus the value's squared error."""
    routes = {name: torch.from_numpy(rows) for name, rows in gipfel.padded_routes(batch).items()}
    value, action_logits, fact_weights = forward(batch["board"], batch["counters"])
    logits = action_logits.gather(1, routes["route_action"].long())
    logits = logits + (routes["route_facts"].float() @ fact_weights[:, :, None])[:, :, 0]
    turn = routes["route_turn"].long()  # A turn's logit is the highest of its routes'.
    turns = torch.full_like(logits, -1e9).scatter_reduce(1, turn, logits, "amax")
    policy = -(routes["route_policy"] * turns.log_softmax(1).gather(1, turn)).sum(1).mean()
    return policy + 2 * nn.functional.mse_loss(value, torch.from_numpy(batch["value"]))


def learn(runs: list[gipfel.Run]) -> None:
    for batch in gipfel.shuffled(gipfel.samples(runs), 512, seed=int(random.integers(2**31))):
        symmetries = random.integers(12, size=len(batch["board"]))
        optimiser.zero_grad()
        torch.autograd.backward(loss_of(gipfel.transformed(batch, symmetries)))
        optimiser.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("runs/closed_loop"))
    parser.add_argument("--rounds", type=int, default=32)
    parser.add_argument("--games", type=int, default=256, help="of self-play in a round")
    parser.add_argument("--rating-games", type=int, default=200, help="after every fourth round")
    parser.add_argument("--threads", type=int, default=0, help="0 is every core")
    options = parser.parse_args()
    # A run resumes only with the network that it began with, so each try gets its own folder.
    out = options.out / f"try-{len(list(options.out.glob('try-*'))) + 1}"
    playing = {"games": options.games, "threads": options.threads, "records": False}
    rating = {"games": options.rating_games, "threads": options.threads}

    runs = []
    for done in range(options.rounds + 1):
        if done > 0:
            folder, search = out / f"games-{done}", {"simulations": 16}
            runs.append(gipfel.selfplay(network, folder, seed=done, selfplay=search, **playing))
            learn(runs[-WINDOW:])
        if done % 4 == 0 or done == options.rounds:
            player = {"model": network, "simulations": 32}
            match = gipfel.match(player, OPPONENT, out / f"match-{done}", **rating)
            print(f"Round {done}, {time.process_time():.0f} s: {match.answer}", flush=True)
    torch.save(layers.state_dict(), out / "network.pt")


if __name__ == "__main__":
    main()
