"""Text as flat arrays of tokens and sentences, so that no later step loops over words in Python."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from kbuild.language.arrays import Flags, Ints

_LETTERS = r"[\p{L}\p{N}\p{M}]"
_PIECE = rf"(?:[0-9]+(?:[.,][0-9]+)+|{_LETTERS}){_LETTERS}*"
_WORD = rf"{_PIECE}(?:[-‐‑&_]{_PIECE}|'[A-RT-Za-rt-z]{_LETTERS}*|'s[a-z]+|\.(?:com|org|net|js)\b)*(?:\+\+?|#)?"
_TITLES = "Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Lt|Col|Capt|Rev|Inc|Ltd|Co|Corp|Figs?|No|Vol|vs|cf|ca|al|etc|viz|spp?|approx"
_YEAR = r"(?:1[6-9]|20)[0-9]{2}[a-z]?"
_AUTHORS = r"[A-Z][^()\n0-9 ,;]+(?: et al\.?| (?:and|&) [A-Z][^()\n0-9 ,;]+)?"
_REFERENCE = rf"{_AUTHORS},? {_YEAR}(?:[,:] ?(?:pp?\. ?)?[0-9–-]+)?"
_CITATION = rf"\((?:see |cf\. |e\.g\.,? )?{_REFERENCE}(?:[;,] {_REFERENCE})*\)|\[[0-9][0-9, –-]*\]"
_CITATION += r"|\((?:see )?(?:Fig(?:ure|\.)|Table|Chapter|Section) ?[0-9.]*[a-z]?\)"
_TOKEN = rf"\s*(?:{_CITATION}|https?://[^\s)]+|(?:[A-Za-z]\.){{2,}}|(?:{_TITLES})\.|{_WORD}|'s\b|\.\.\.|--|\S)"
# After an initial or an abbreviation, only one of these starts a new sentence.
_OPENERS = (
    "The A An It Its In On At As If For This That These Those They Their There He She We You His Her However But "
    "Some Many Most Other Others Such When While Although Because After Since Both Each All One To By With"
)


@dataclass(frozen=True, slots=True)
class Tokens:
    """`forms` lists the different spellings, and `form` says which one each token has. Citations are left out."""

    forms: pl.Series
    form: Ints
    spaced: Flags
    sentence: Ints
    bounds: Ints  # Sentence i holds the tokens from bounds[i] up to bounds[i + 1].
    text_of_sentence: Ints
    utf8: bytes
    start: Ints
    end: Ints

    def __len__(self) -> int:
        return len(self.form)

    def are(self, test: pl.Expr) -> Flags:
        """Which tokens pass a test on the column `form`."""
        return self.forms.to_frame("form").select(test).to_series().to_numpy()[self.form]

    def sentence_texts(self, sentences: Ints) -> list[str]:
        starts, ends = self.start[self.bounds[sentences]], self.end[self.bounds[sentences + 1] - 1]
        return [self.utf8[start:end].decode() for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def tokenise(texts: Sequence[str]) -> Tokens:
    """Split texts into tokens and sentences. A line break always ends a sentence."""
    lines = ["\n" + text.rstrip() for text in texts]
    lines = [line if len(line) > 1 else "" for line in lines]
    column = pl.Series("raw", lines, pl.String)
    found = column.str.extract_all(_TOKEN)
    raw = found.explode(empty_as_null=False)
    different = raw.unique()
    index = raw.cast(pl.Enum(different)).to_physical().to_numpy().astype(np.intp)
    forms = different.str.strip_chars_start().rename("form")

    def per_token(values: pl.Series) -> Ints:
        return np.take(values.to_numpy(), index)

    width, length = per_token(different.str.len_bytes().cast(pl.Int64)), per_token(forms.str.len_bytes())
    end = np.cumsum(width)
    line = np.cumsum(per_token(different.str.contains("\n", literal=True)))
    text = np.repeat(np.arange(len(lines)), found.list.len().to_numpy())
    kept = np.flatnonzero(~per_token(forms.str.contains(r"^[(\[].")))
    form, spaced = index[kept], (width > length)[kept]
    begins = _sentence_starts(forms, form, spaced) | (np.diff(line[kept], prepend=-1) > 0)
    bounds = np.append(np.flatnonzero(begins), len(form))
    sentence = np.cumsum(begins) - 1
    utf8 = "".join(lines).encode()
    return Tokens(forms, form, spaced, sentence, bounds, text[kept][bounds[:-1]], utf8, (end - length)[kept], end[kept])


def _sentence_starts(forms: pl.Series, form: Ints, spaced: Flags) -> Flags:
    def like(pattern: str) -> Flags:
        return forms.str.contains(pattern).to_numpy()[form]

    stop, opener = like(r"^[.?!]$"), forms.is_in(_OPENERS.split()).to_numpy()[form]
    after_initial = np.roll(like(r"^[A-Z]$"), 1)
    closer = like(r"^[\"')\]]$") & ~spaced
    sure, unsure = stop & ~after_initial, (stop & after_initial) | like(r"^\w.*\.$")
    sure |= closer & np.roll(sure, 1)
    starts: Flags = spaced & (
        np.roll(sure, 1) & like(r"^(?:[\p{Lu}0-9\"(\[]|[a-z]\p{Lu})") | np.roll(unsure, 1) & opener
    )
    return starts
