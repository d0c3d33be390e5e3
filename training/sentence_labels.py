"""The model-labelled sentences. docs/method.md has the labelling rules and the format.

python -m training.sentence_labels FOLDER     adds the labels in FOLDER's out-NN.txt, for the sentences in its in-NN.txt
"""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from training.corpus import articles, cookery, digest, sentences

LABELS = Path(__file__).parent / "labels/sentences.tsv"
WRITTEN = LABELS.with_name("written.tsv")  # Sentences from other fields, written for this project, and their labels.


@dataclass(frozen=True, slots=True)
class Label:
    """Phrases are as the sentence has them. One that shares a head is written `red +wines`."""

    hyponym: str
    hypernym: str
    optional: bool


def occurrences(phrase: str, sentence: str) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer(rf"(?<![\w-]){re.escape(phrase)}(?!\w)", sentence)]


def _rewrite(groups: str, change: Callable[[str], str]) -> str:
    """Apply `change` to each phrase, and to each half of one that shares a head."""
    return re.sub(
        r"(?:^|(?<=; )|(?<=< )|(?<=\| )|(?<=\? )|(?<= \+))(?!\? )(.+?)(?=; | < | \| | \+|$)",
        lambda m: change(m[1]),
        groups,
    )


def parse(groups: str) -> Iterator[Label]:
    for group in groups.split(" | ") if groups != "-" else []:
        hyponyms, _, hypernyms = group.removeprefix("? ").partition(" < ")
        for hypernym in hypernyms.split("; "):
            yield from (Label(hyponym, hypernym, group.startswith("?")) for hyponym in hyponyms.split("; "))


def stored_labels() -> dict[str, str]:
    return dict(line.split("\t") for line in LABELS.read_text("utf-8").splitlines())


def labelled_sentences(shared: Path) -> dict[str, list[Label]]:
    stored = stored_labels()
    found = {
        digest(s): s for text in [*articles(shared), cookery(shared)] for s in sentences(text) if digest(s) in stored
    }

    def spell(sentence: str, groups: str) -> str:
        return re.sub(r"(\d+)-(\d+)", lambda span: sentence[int(span[1]) : int(span[2])], groups)

    return {found[key]: list(parse(spell(found[key], groups))) for key, groups in stored.items()}


def written_sentences() -> dict[str, list[Label]]:
    lines = (line.split("\t") for line in WRITTEN.read_text("utf-8").splitlines())
    return {sentence: list(parse(groups)) for sentence, groups in lines}


def _stand_off(sentence: str, groups: str) -> str:
    if groups == "-":
        return groups
    if not all(" < " in group for group in groups.split(" | ")):
        raise IndexError(groups)
    return _rewrite(groups, lambda phrase: "{}-{}".format(*occurrences(phrase.strip(), sentence)[0]))


def main(folder: Path) -> None:
    stored = stored_labels()
    for answers in sorted(folder.glob("out-*.txt")):
        questions = answers.with_name(answers.name.replace("out", "in")).read_text("utf-8").splitlines()
        asked = dict(line.split("\t", 1) for line in questions)
        for number, _, groups in (line.strip().partition("\t") for line in answers.read_text("utf-8").splitlines()):
            try:
                stored[digest(asked[number])] = _stand_off(asked[number], groups)
            except (IndexError, KeyError):
                print(f"{answers.name}: {number} is not copied from its sentence", file=sys.stderr)
    LABELS.write_text("".join(f"{key}\t{groups}\n" for key, groups in sorted(stored.items())), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
