"""Keys: what a term's spelling has in common with its variants. Imports nothing heavy, since look-ups use it."""

import re
import unicodedata
from functools import lru_cache

from kbuild.language.inflection import singular

NAME, ABBREVIATION = ".name", ".abbr"

_AMERICAN = [
    (re.compile(british), american)
    for british, american in [
        (
            r"(col|flav|hon|lab|behavi|neighb|tum|vap|harb|hum|od|arm|fav|sav|vig|rum|parl|endeav|rig|val)our",
            r"\1or",
        ),
        (r"(cent|met|lit|fib|theat|calib|sab|lust|spect|och)re(?=s?$)", r"\1er"),
        (r"(?<=[a-z]{3})isation", "ization"),
        (r"(?<=[a-z]{2}[lnrt])is(?=(?:er|ed|ing)s?$)(?<!prais)(?<!surpris)(?<!advertis)(?<!enterpris)", "iz"),
        (r"ae(?=m[aio]|sth|diatr|ces$|cal$|ont|olith|ology|tiolog)", "e"),
        (r"(?:^|(?<=^f)|(?<=rrh))oe(?=soph|str|dem|t[aiu]|a$)", "e"),
        (r"sulph", "sulf"),
        (r"(def|off|lic)ence", r"\1ense"),
        (r"(anal|catal)ogue", r"\1og"),
        (r"^programme$", "program"),
        (r"^aluminium$", "aluminum"),
        (r"^grey$", "gray"),
        (r"^mould$", "mold"),
    ]
]
_ANY_BRITISH = re.compile("|".join(pattern.pattern for pattern, _ in _AMERICAN))
_JOINERS = re.compile(r"[\s\-‐‑–_]+")
_BOUND_PREFIX = re.compile(
    r"^(anti|bio|co|counter|de|e|eco|electro|extra|hyper|infra|inter|intra|macro|micro|mid|mini|multi|nano|neo|neuro|non"
    r"|over|photo|poly|post|pre|pro|proto|pseudo|re|semi|sub|super|trans|ultra|un|under)[-‐‑](?=[a-z]{3})"
)
_POSSESSIVE = re.compile(r"['’ʼ]s?$")
_MARKS = re.compile(r"[\u0300-\u036f'’ʼ\"]|\.(?!\d)")


@lru_cache(maxsize=1 << 18)
def fold(word: str, is_name: bool = False) -> str:
    """One word's part of a key. Case, accents, hyphens, possessives and British spelling make no difference."""
    plain = _MARKS.sub("", unicodedata.normalize("NFKD", _POSSESSIVE.sub("", word.casefold())))
    parts = [part for part in _JOINERS.split(_BOUND_PREFIX.sub(r"\1", plain)) if part]
    return "_".join(parts if is_name else map(_american, parts))


def _american(word: str) -> str:
    if _ANY_BRITISH.search(word):
        for british, american in _AMERICAN:
            word = british.sub(american, word)
    return word


def kind_of(name: str) -> str:
    """The key's ending, which keeps Turkey from turkey and AIDS from aids."""
    words = name.split()
    if len(words) == 1 and len(name) > 1 and name.isupper():
        return ABBREVIATION
    long_words = [word for word in words if len(word) > 1 and word[0].isalpha() and not word.isupper()]
    return NAME if name[:1].isupper() and (not long_words or long_words[-1][0].isupper()) else ""


def key_of(name: str, kind: str | None = None) -> str:
    """The key of a canonical name."""
    kind = kind_of(name) if kind is None else kind
    return "_".join(filter(None, (fold(word, bool(kind)) for word in name.split()))) + kind


def singular_term(term: str) -> str:
    """Make the head singular: the word before "of" if there is one, else the last."""
    words = term.split()
    if not words:
        return ""
    head = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
    words[head] = singular(words[head])
    return " ".join(words)


def canonical(term: str) -> str:
    """The name of a term that a person typed or a glossary lists. Its letter case is taken as meant."""
    term = " ".join(unicodedata.normalize("NFC", term).replace("’", "'").split())
    return term if kind_of(term) == NAME else singular_term(term)


def lookup_keys(typed: str) -> list[str]:
    """The keys that a typed term may mean, likeliest first. A name's own key, such as turkey.name, means just it."""
    typed = " ".join(typed.split())
    if typed.endswith((NAME, ABBREVIATION)) and " " not in typed:
        return [typed.lower()]
    forms = [typed, singular_term(typed), singular_term(typed.lower())]
    kinds = [kind_of(canonical(typed)), "", NAME, ABBREVIATION]
    return list(dict.fromkeys(key_of(form, kind) for kind in kinds for form in forms))
