"""Draw sentences to label, by the construction that they may hold. See docs/training.md for the labels' format.

python -m training.sample_sentences SHARED OUT_FOLDER
"""

import random
import re
import sys
from pathlib import Path

from training.corpus import articles, capital_share, cookery, digest, sentences

PER_FILE = 150
QUOTAS = {
    r"\bsuch as\b": 1500,
    r"\b[Ss]uch(?: [\w-]+){1,4} as\b": 200,
    r"\b(?:and|or)(?: \w+)? other\b": 650,
    r"\bincluding\b": 1050,
    r"\b(?:especially|particularly|notably|mainly|mostly|chiefly|primarily|in particular)\b": 450,
    r"\binclude[sd]?\b": 650,
    r"s,? \(?(?:un)?like\b|(?:^|, )(?:Unl|L|l)ike (?:most|many|all|other)\b": 400,
    r"\be\.g\.|\bfor (?:example|instance)\b|\bnamely\b|\b[Ee]xamples? of\b": 450,
    r"\b(?:is|was) (?:\w+ly |also )?an?\b": 800,
    r"\b(?:is|was|are) (?:one of|among|the (?:most|\w+est|only|first))\b|\b[Aa]mong the\b|^One of the": 300,
    r"\bare (?:\w+ ){0,3}\w+s (?:that|which|of|with|\w+ed)\b": 200,
    r"\b(?:kind|type|form|species|genus|class|variety|sort)s? of\b": 200,
    r"\w, (?:an?|the|one of) [\w -]+,|\w \(an? \w+": 350,
    r"[a-z]s(?::| \(|—| –) ?[\w -]+, [\w -]+(?:,| and)": 250,
    r"\b(?:called|known as|termed|named)\b": 200,
    r"\b[Tt]he (?:[a-z]+ ){1,2}(?:of )?[A-Z][a-z]+": 300,
    r"\bthe (?:element|enzyme|protein|hormone|mineral|drug|gas|genus|compound|metal|bacterium|disease|herb) [a-z]": 100,
}


def main(shared: Path, out: Path) -> None:
    chance = random.Random(0)
    texts = [text for text in articles(shared) if capital_share(text) < 0.12 or chance.random() < 0.15]
    pool = sorted({s for text in [*texts, cookery(shared)] for s in sentences(text) if 30 < len(s) < 330})
    chance.shuffle(pool)
    chosen: dict[str, None] = {}
    for cue, quota in QUOTAS.items():
        pattern = re.compile(cue)
        chosen |= dict.fromkeys([s for s in pool if s not in chosen and pattern.search(s)][:quota])
    drawn = chance.sample(list(chosen), len(chosen))
    for number, start in enumerate(range(0, len(drawn), PER_FILE)):
        lines = (f"{i}\t{sentence}\n" for i, sentence in enumerate(drawn[start : start + PER_FILE]))
        (out / f"in-{number:02}.txt").write_text("".join(lines), "utf-8")
    print(len({digest(sentence) for sentence in drawn}), "sentences")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
