"""Have spaCy tag and parse the training text, for the fast tagger to learn from.

python -m training.teach SHARED SPACY_MODEL OUT_FOLDER
"""

import random
import sys
from itertools import islice
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from training.corpus import articles, capital_share, cookery

PARAGRAPHS = 60_000
PARAGRAPHS_PER_FILE = 5_000


def paragraphs(shared: Path) -> list[str]:
    """A sample that leans towards technical prose, which is what users bring."""
    chance = random.Random(0)
    texts = [text for text in articles(shared) if capital_share(text) < 0.13 or chance.random() < 0.3]
    lines = [line for text in texts for line in text.splitlines() if line.strip()]
    lines += chance.sample([line for line in cookery(shared).splitlines() if line.strip()], 4_000)
    chance.shuffle(lines)
    return [line for line in lines if len(line) > 60 or chance.random() < 0.2][:PARAGRAPHS]


def main(shared: Path, model: str, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    parsed = spacy.load(model, exclude=["ner", "lemmatizer", "senter"]).pipe(paragraphs(shared), batch_size=64)
    for number in range(PARAGRAPHS // PARAGRAPHS_PER_FILE):
        documents = DocBin(["TAG", "POS", "HEAD", "DEP"], docs=islice(parsed, PARAGRAPHS_PER_FILE))
        documents.to_disk(out / f"{number:02}.spacy")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
