"""Teach the network spaCy's tags and parses.

python -m training.pretrain TEACHER_FOLDER OUT_CHECKPOINT
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl
import torch
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from torch import Tensor

from kbuild.language.network import spelling_features
from kbuild.language.tokens import Tokens
from training.batches import TOKENS_A_BATCH, Batch, TaggedText
from training.network import Network
from training.teacher_tags import Targets, teacher_targets

EPOCHS = 4
TABLE_SIZES = {"word": 3000, "ending": 1200, "end": 300, "shape": 80}


def read_teacher(folder: Path) -> list[tuple[Tokens, Targets]]:
    return [
        teacher_targets(list(DocBin().from_disk(path).get_docs(Vocab()))) for path in sorted(folder.glob("*.spacy"))
    ]


def common_values(texts: list[Tokens]) -> dict[str, list[str]]:
    counted = pl.concat(
        spelling_features(one.forms).with_columns(n=np.bincount(one.form, minlength=len(one.forms))) for one in texts
    )
    ranked = {name: counted.group_by(name).agg(pl.sum("n")).sort("n", name, descending=True) for name in TABLE_SIZES}
    return {name: ["", *ranked[name][name].head(size - 1)] for name, size in TABLE_SIZES.items()}


def train(network: Network, epochs: list[list[Batch]], loss_of: Callable[[Batch], Tensor], rate: float) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, sum(map(len, epochs)), pct_start=0.05)
    torch.set_flush_denormal(True)
    network.train()
    for number, batches in enumerate(epochs):
        total = 0.0
        for index in np.random.default_rng(number).permutation(len(batches)):
            loss = loss_of(batches[index]) / TOKENS_A_BATCH
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {number + 1}: loss {total / len(batches):.3f}", flush=True)


def pretrain(taught: list[tuple[Tokens, Targets]], out: Path) -> None:
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    network = Network(common_values([tokens for tokens, _ in taught]))
    texts = [TaggedText(tokens, targets, network) for tokens, targets in taught]
    epochs = [[batch for text in texts for batch in text.batches(chance)] for _ in range(EPOCHS)]
    train(network, epochs, lambda batch: batch.text.loss(network, batch.tokens, chance)[0], 5e-3)
    torch.save({"values": network.values, "weights": network.state_dict()}, out)


if __name__ == "__main__":
    pretrain(read_teacher(Path(sys.argv[1])), Path(sys.argv[2]))
