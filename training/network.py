"""kbuild.language.network and the pair scorer of kbuild.extract.candidates, in PyTorch, to be trained."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, pad, relu

from kbuild.extract.candidates import COUNTED, MOST
from kbuild.language.lexicon import lexicon
from kbuild.language.tags import SCORE_COLUMNS
from training.teacher_tags import RELATIONS

WIDTH, MEMORY, STATE, PAIR = 64, 80, 96, 64


class Network(nn.Module):
    def __init__(self, values: dict[str, list[str]]) -> None:
        super().__init__()
        self.values, self.noise = values, 0.0
        dimensions = lexicon().vectors.shape[1]
        self.lexicon = nn.Linear(dimensions + 2, WIDTH)
        self.tables = nn.ModuleDict({name: nn.Embedding(len(known), WIDTH) for name, known in values.items()})
        self.wide, self.narrow = nn.Linear(5 * WIDTH, WIDTH), nn.Linear(3 * WIDTH, WIDTH)
        self.skim = nn.Linear(WIDTH, SCORE_COLUMNS)
        self.lstm = nn.LSTM(2 * WIDTH, MEMORY, batch_first=True, bidirectional=True)
        self.state, self.read = nn.Linear(2 * MEMORY + 2 * WIDTH, STATE), nn.Linear(STATE, SCORE_COLUMNS)

        self.cue, self.direction = nn.Linear(STATE, STATE), nn.Embedding(2, STATE)
        for side in ("hyponym", "hypernym"):
            self.add_module(side, nn.Linear(2 * STATE, STATE))
            self.add_module(f"{side}_between", nn.Embedding(2 * COUNTED * (MOST + 1), STATE))
            self.add_module(f"{side}_out", nn.Linear(STATE, 2 * PAIR))
        self.match, self.verdict = nn.Linear(PAIR + dimensions + 1, PAIR), nn.Linear(PAIR, 2)

        # Learning to parse teaches the states their grammar. These layers are not shipped.
        self.parser = nn.ModuleDict(
            {"relation": nn.Linear(STATE, len(RELATIONS)), "ends": nn.Linear(STATE, 128), "gap": nn.Embedding(41, 8)}
        )
        for module in self.modules():
            if isinstance(module, nn.Embedding):
                nn.init.normal_(module.weight, std=0.1)

    def _drop(self, values: Tensor) -> Tensor:
        return dropout(values, self.noise, self.training)

    def forward(self, known: Tensor, rows: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        """Sentences of one length in; the skimmed scores, the states and the read scores out."""
        embedded = self.lexicon(known) + sum(self.tables[name](row) for name, row in rows.items())
        embedded = dropout(embedded, self.noise / 2, self.training)
        wide = relu(self.wide(_windows(embedded, 5)))
        context = relu(self.narrow(_windows(wide, 3))) + wide
        local = self._drop(torch.cat([embedded, context], -1))
        states = relu(self.state(torch.cat([self._drop(self.lstm(local)[0]), local], -1)))
        return self.skim(context), states, self.read(states)

    def governors(self, states: Tensor) -> Tensor:
        dependent, governor = self.parser["ends"](states).chunk(2, -1)
        places = torch.arange(states.shape[1])
        gaps = self.parser["gap"]((places[None] - places[:, None]).clamp(-20, 20) + 20)
        return dependent @ governor.transpose(1, 2) / 4 + torch.einsum("bik,ijk->bij", dependent[..., :8], gaps)

    def pairs(self, states: Tensor, batch: dict[str, Tensor]) -> Tensor:
        cues = self.cue(states[batch["cue"]]) + self.direction(batch["after"])

        def describe(side: str) -> Tensor:
            ends = torch.cat([states[batch[f"{side}_head"]], states[batch[f"{side}_start"]]], -1)
            described = getattr(self, side)(ends) + cues[batch[f"{side}_cue"]]
            described = described + getattr(self, f"{side}_between")(batch[f"{side}_between"]).sum(1)
            return getattr(self, f"{side}_out")(self._drop(relu(described)))[batch[side]]

        below, above, alike = describe("hyponym"), describe("hypernym"), batch["alike"]
        products = torch.cat([below[:, PAIR:] * above[:, PAIR:], alike * 10, alike.sum(1, keepdim=True) * 3], -1)
        return self.verdict(relu(below[:, :PAIR] + above[:, :PAIR] + self.match(products)))

    def arrays(self) -> dict[str, Any]:
        weights = {name: value.numpy() for name, value in self.state_dict().items() if not name.startswith("parser")}
        return weights | {f"{name}.values": np.array(known) for name, known in self.values.items()}


def _windows(rows: Tensor, width: int) -> Tensor:
    padded = pad(rows, (0, 0, width // 2, width // 2))
    return torch.cat([padded[:, shift : shift + rows.shape[1]] for shift in range(width)], -1)
