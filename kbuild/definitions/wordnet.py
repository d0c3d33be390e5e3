"""Reads WordNet's database files."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from kbuild.errors import InputError

FILES = {"noun": "data.noun", "verb": "data.verb", "adjective": "data.adj", "adverb": "data.adv"}
HYPERNYM = ("@", "@i")
_POS_OF_LETTER = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_POS_OF_DIGIT = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
_LETTER = {"noun": "n", "verb": "v", "adjective": "a", "adverb": "r"}
_POSITION_MARK = re.compile(r"\((?:a|p|ip)\)$")


@dataclass(slots=True)
class Synset:
    """`id` is as in `wine.n.01`: offsets differ between copies of one release. Pointers hold list positions.

    `frames` are the numbers of a verb's sentence frames.
    """

    id: str
    pos: str
    lexfile: int
    words: list[str]
    gloss: str
    is_satellite: bool
    frames: list[int]
    pointers: list[tuple[str, int]] = field(default_factory=list)

    @property
    def parents(self) -> list[int]:
        return [target for symbol, target in self.pointers if symbol in HYPERNYM]


@dataclass(frozen=True, slots=True)
class WordSense:
    """One word in one synset. `lemma` is in lower case; `count` is its frequency in SemCor."""

    sense_key: str
    lemma: str
    pos: str
    synset: int
    number: int
    count: int


@dataclass(frozen=True, slots=True)
class WordNet:
    synsets: list[Synset]
    senses: list[WordSense]

    def ancestors(self, synset: int) -> list[int]:
        """Nearest first."""
        found = [synset]
        for node in found:
            found += [parent for parent in self.synsets[node].parents if parent not in found]
        return found[1:]


def read_wordnet(folder: Path) -> WordNet:
    """`folder` holds the data files and `index.sense`, itself or in `dict`."""
    if (folder / "dict").is_dir():
        folder = folder / "dict"
    missing = [name for name in [*FILES.values(), "index.sense"] if not (folder / name).is_file()]
    if missing:
        raise InputError(f"{folder} lacks {', '.join(missing)}. Name the folder that holds WordNet's database files.")
    try:
        return _read(folder)
    except (ValueError, LookupError, OSError) as error:
        raise InputError(
            f"The WordNet files in {folder} are damaged or do not belong together ({error!r}). Use a fresh copy."
        ) from error


def _lines(path: Path) -> list[str]:
    """The licence at the top of each file is indented."""
    return [line for line in path.read_text(encoding="utf-8-sig").splitlines() if line[:1].strip()]


def _read(folder: Path) -> WordNet:
    records = [(pos, line) for pos, name in FILES.items() for line in _lines(folder / name)]
    position = {(pos, line[:8]): index for index, (pos, line) in enumerate(records)}
    synsets = []
    for pos, line in records:
        data, _, gloss = line.partition("|")
        fields = data.split()
        end = 4 + 2 * int(fields[3], 16)
        words = [_POSITION_MARK.sub("", word).replace("_", " ") for word in fields[4:end:2]]
        pointers = [
            (fields[at], position[_POS_OF_LETTER[fields[at + 2]], fields[at + 1]])
            for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        ]
        frames = [int(frame) for frame in fields[end + 3 + 4 * len(pointers) :: 3]]
        synsets.append(Synset("", pos, int(fields[1]), words, gloss.strip(), fields[2] == "s", frames, pointers))

    senses = []
    for line in _lines(folder / "index.sense"):
        sense_key, offset, number, count = line.split()
        lemma, _, place = sense_key.partition("%")
        pos = _POS_OF_DIGIT[place[0]]
        sense = WordSense(sense_key, lemma.replace("_", " "), pos, position[pos, offset], int(number), int(count))
        senses.append(sense)
        if synsets[sense.synset].words[0].lower() == sense.lemma:
            synsets[sense.synset].id = f"{lemma}.{_LETTER[pos]}.{sense.number:02}"
    if len({synset.id for synset in synsets} - {""}) != len(synsets):
        raise ValueError("index.sense does not list every synset")
    return WordNet(synsets, senses)
