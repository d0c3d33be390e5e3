"""Draw sentences to label, by the construction that they may hold. See docs/method.md for the labels' format.

python -m training.sample_sentences SHARED OUT_FOLDER
"""

import random
import re
import sys
from itertools import islice
from pathlib import Path

from training.corpus import articles, capital_share, cookery, digest, sentences
from training.sentence_labels import stored_labels

PER_FILE = 150
QUOTAS = {
    r"\bsuch as\b": 2600,
    r"\b[Ss]uch(?: [\w-]+){1,4} as\b": 350,
    r"\b(?:and|or)(?: \w+)? other\b": 1100,
    r"\bincluding\b": 11300,
    r"\b(?:especially|particularly|notably|mainly|mostly|chiefly|primarily|in particular)\b": 700,
    r"\binclude[sd]?\b": 1200,
    r"s,? \(?(?:un)?like\b|(?:^|, )(?:Unl|L|l)ike (?:most|many|all|other)\b": 600,
    r"\be\.g\.|\bfor (?:example|instance)\b|\bnamely\b|\b[Ee]xamples? of\b": 700,
    r"\b(?:is|was) (?:\w+ly |also )?an?\b": 1300,
    r"\b(?:is|was|are) (?:one of|among|the (?:most|\w+est|only|first))\b|\b[Aa]mong the\b|^One of the": 450,
    r"\bare (?:\w+ ){0,3}\w+s (?:that|which|of|with|\w+ed)\b": 350,
    r"\b(?:kind|type|form|species|genus|class|variety|sort)s? of\b": 350,
    r"\w, (?:an?|the|one of) [\w -]+,|\w \(an? \w+": 600,
    r"[a-z]s(?::| \(|—| –) ?[\w -]+, [\w -]+(?:,| and)": 500,
    r"\b(?:called|known as|termed|named)\b": 350,
    r"\b[Tt]he (?:[a-z]+ ){1,2}(?:of )?[A-Z][a-z]+": 450,
    r"\bthe (?:element|enzyme|protein|hormone|mineral|drug|gas|genus|compound|metal|bacterium|disease|herb) [a-z]": 100,
}


def main(shared: Path, out: Path) -> None:
    chance = random.Random(0)
    texts = [text for text in articles(shared) if capital_share(text) < 0.11 or chance.random() < 0.2]
    pool = sorted({s for text in [*texts, cookery(shared)] for s in sentences(text) if 30 < len(s) < 330})
    chance.shuffle(pool)
    labelled = stored_labels()
    pool = [sentence for sentence in pool if digest(sentence) not in labelled]
    chosen: dict[str, None] = {}
    for cue, quota in QUOTAS.items():
        pattern = re.compile(cue)
        chosen |= dict.fromkeys(islice((s for s in pool if s not in chosen and pattern.search(s)), quota))
    drawn = chance.sample(list(chosen), len(chosen))
    for number, start in enumerate(range(0, len(drawn), PER_FILE)):
        lines = (f"{i}\t{sentence}\n" for i, sentence in enumerate(drawn[start : start + PER_FILE]))
        (out / f"in-{number:02}.txt").write_text("".join(lines), "utf-8")
    print(len({digest(sentence) for sentence in drawn}), "sentences")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
