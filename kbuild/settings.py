"""What a knowledge base remembers about how it is built and filtered."""

from dataclasses import dataclass

from kbuild.errors import InputError

FORMAT = 1  # Of the folder and of the graph.


@dataclass(frozen=True, slots=True)
class Settings:
    preset: str
    min_lsa: float
    min_confidence: float

    def __post_init__(self) -> None:
        check_thresholds(self.min_lsa, self.min_confidence)

    @property
    def is_paper(self) -> bool:
        return self.preset == "paper"


def check_thresholds(min_lsa: float | None, min_confidence: float | None) -> None:
    if min_lsa is not None and not -1 <= min_lsa <= 1:
        raise InputError(f"The LSA threshold is a cosine, from -1 to 1, not {min_lsa}.")
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise InputError(f"The confidence threshold is a probability, from 0 to 1, not {min_confidence}.")


PRESETS = {"default": Settings("default", -0.2, 0.7), "paper": Settings("paper", 0.15, 0.0)}


def preset(name: str) -> Settings:
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}. Use {' or '.join(PRESETS)}.")
    return PRESETS[name]
