"""Trains the attachment ranker and the role classifier."""

from collections.abc import Sequence

from kbuild.definitions.network import Case
from kbuild.definitions.reading import Reading
from kbuild.definitions.roles import describe
from training.definitions.fitting import Arrays, Recipe, fit_classifier, fit_ranker
from training.definitions.framenet import Annotation
from training.definitions.labelled import Labels, attachment_examples, role_examples
from training.definitions.patterns import pattern_examples

ATTACHMENT = Recipe(width=16, min_weight=3, epochs=10, batch=32, rate=0.004)
ROLES = Recipe(width=64, min_weight=5, epochs=3, dropout=0.4, rate=0.003)
# Definitions and running text count for more than the examples that FrameNet chose for each word.
REPEATS = 2


def train_attachment(readings: Sequence[Reading], labels: dict[str, Labels]) -> Arrays:
    examples = [pair for reading in readings for pair in attachment_examples(reading, labels[reading.definition.id])]
    groups, right = zip(*examples, strict=True)
    return fit_ranker(groups, right, [1] * len(groups), ATTACHMENT)


def train_roles(
    readings: Sequence[Reading], labels: dict[str, Labels], others: Sequence[Reading], annotations: Sequence[Annotation]
) -> Arrays:
    """Call `train_attachment` on the labelled `readings` first. `others` are searched for the labelled patterns."""
    examples: list[tuple[Case, str, int]] = [
        (case, role, REPEATS)
        for reading in readings
        for case, role in role_examples(reading, labels[reading.definition.id])
    ]
    examples += [(case, role, REPEATS) for case, role in pattern_examples(others)]
    examples += [(describe(found.usage), found.role, REPEATS if found.document else 1) for found in annotations]
    cases, answers, repeats = zip(*examples, strict=True)
    return fit_classifier(cases, answers, repeats, ROLES)
