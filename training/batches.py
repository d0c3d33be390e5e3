"""Training text as batches of sentences of one length, and the losses on their tags."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from kbuild.language import tags
from kbuild.language.arrays import Ints
from kbuild.language.lexicon import lexicon
from kbuild.language.network import feature_rows, lexicon_features, spelling_features
from kbuild.language.tags import Pos
from kbuild.language.tokens import Tokens
from training.network import Network
from training.teacher_tags import UNKNOWN, Targets

TOKENS_A_BATCH, LONGEST = 1200, 100
FORGOTTEN = 0.06  # The share of content words shown as unknown, as a new field's jargon will be.
DISGUISED = 0.3  # The share of verbs swapped for one that could be a noun, as in the present tense of a textbook.


@dataclass(frozen=True, slots=True)
class Batch:
    text: "TaggedText"
    tokens: Ints


class TaggedText:
    def __init__(self, tokens: Tokens, targets: Targets, network: Network) -> None:
        self.tokens, self.targets = tokens, targets
        self.lexicon_rows = lexicon().rows(tokens.forms)
        self._rows = feature_rows(spelling_features(tokens.forms), network.arrays())
        pos, size = targets.pos, len(tokens.forms)
        as_verb, *as_noun = (
            np.bincount(tokens.form[pos == one], minlength=size) for one in (Pos.VERB, Pos.PLURAL, Pos.NOUN)
        )
        # After a singular subject, "blocks"; after a plural one, "block".
        self._disguises = [np.flatnonzero((as_verb > 0) & (uses > 1) & (self.lexicon_rows > 100)) for uses in as_noun]
        follows = np.roll(pos, 1)
        is_verb = (pos == Pos.VERB) & (self.lexicon_rows[tokens.form] > 100) & (np.roll(pos, -1) != Pos.PARTICIPLE)
        self._disguisable = [is_verb & np.isin(follows, [Pos.NOUN, Pos.NAME]), is_verb & (follows == Pos.PLURAL)]

    def batches(self, chance: np.random.Generator) -> list[Batch]:
        lengths, batches = np.diff(self.tokens.bounds), []
        for length in np.unique(lengths[lengths <= LONGEST]):
            starts = chance.permutation(self.tokens.bounds[:-1][lengths == length])
            groups = np.array_split(starts, 1 + len(starts) * length // TOKENS_A_BATCH)
            batches += [Batch(self, group[:, None] + np.arange(length)) for group in groups if len(group)]
        return batches

    def loss(self, network: Network, tokens: Ints, chance: np.random.Generator) -> tuple[Tensor, Tensor]:
        """The summed loss on these tokens' tags and parse, and their states."""
        forms = self.tokens.form[tokens]
        for disguisable, disguises in zip(self._disguisable, self._disguises, strict=True):
            swapped = disguisable[tokens] & (chance.random(forms.shape) < DISGUISED)
            forms[swapped] = chance.choice(disguises, swapped.sum())
        rows = {name: row[forms] for name, row in self._rows.items()}
        known, dice = self.lexicon_rows[forms], chance.random(forms.shape)
        rows["word"][(dice < 3 * FORGOTTEN) & (known > 300)] = 0
        known[(dice < FORGOTTEN) & (known > 2000)] = 0
        features = torch.from_numpy(lexicon_features(known.ravel())).view(*forms.shape, -1)
        skimmed, states, read = network(features, {name: torch.from_numpy(row) for name, row in rows.items()})

        def choice(scores: Tensor, target: Ints) -> Tensor:
            return cross_entropy(scores.flatten(0, 1), torch.from_numpy(target).flatten(), reduction="sum")

        def flag(scores: Tensor, target: Ints) -> Tensor:
            wanted = torch.from_numpy(target)
            return binary_cross_entropy_with_logits(scores, (wanted == 1).float(), wanted != UNKNOWN, reduction="sum")

        wanted = self.targets
        governor = wanted.governor[tokens] - tokens[:, :1]
        governor[(governor < 0) | (governor >= tokens.shape[1])] = UNKNOWN
        loss = choice(network.governors(states), governor) / 2
        loss += choice(network.parser["relation"](states), wanted.relation[tokens]) / 2
        for scores, weight in ((skimmed, 0.5), (read, 1.0)):
            loss += weight * choice(scores[..., tags.POS_SCORES], wanted.pos[tokens]) / 2
            loss += weight * choice(scores[..., tags.CHUNK_SCORES], wanted.chunk[tokens]) * 2
            loss += weight * flag(scores[..., tags.SHARES_HEAD], wanted.shares_head[tokens]) * 2
            loss += weight * flag(scores[..., tags.CLASSIFIES], wanted.classifies[tokens])
            loss += weight * flag(scores[..., tags.CONJOINED], wanted.conjoined[tokens]) / 2
        return loss, states
