"""Reads sense-tagged glosses: the Princeton WordNet Gloss Corpus as XML, or the same as JSON Lines."""

import gzip
import json
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

import polars as pl

from kbuild.definitions.wordnet import WordNet
from kbuild.errors import InputError


class Tag(NamedTuple):
    """One sense of one word in the definition of the synset `id`. `by` is `man` for a person's tag, else `auto`."""

    id: str
    token: int
    text: str
    sense_key: str
    by: str


class _Gloss(NamedTuple):
    letter: str
    terms: list[str]
    text: str
    words: list[tuple[str, list[str], str]]


def read_tags(path: Path, wordnet: WordNet) -> pl.DataFrame:
    """The columns of `Tag`, and the `lemma`, `pos`, `synset` and `number` of each sense. `path` may be a folder."""
    files = sorted(path.rglob("*.xml")) if path.is_dir() else [path]
    if path.is_dir() and (merged := [file for file in files if file.parent.name == "merged"]):
        files = merged
    ids = {_identity(s.id.split(".")[-2], s.words, s.gloss): s.id for s in wordnet.synsets}
    senses = {sense.sense_key: sense for sense in wordnet.senses}
    rows = []
    try:
        for gloss in (gloss for file in files for gloss in _glosses(file)):
            synset = ids.get(_identity(gloss.letter, gloss.terms, gloss.text))
            for token, (text, keys, by) in enumerate(gloss.words if synset else []):
                found = [sense for key in keys if (sense := senses.get(key) or senses.get(key.replace("%3", "%5")))]
                rows += [(synset, token, text, s.sense_key, by, s.lemma, s.pos, s.synset, s.number) for s in found]
    except (OSError, EOFError, ValueError, LookupError, TypeError, ET.ParseError) as error:
        raise InputError(f"Cannot read the sense-tagged glosses in {path}: {error!r}. {_FORMATS}") from error
    if not rows:
        raise InputError(f"{path} has no sense tag that fits this WordNet. {_FORMATS}")
    columns = [*Tag._fields, "lemma", "pos", "synset", "number"]
    return pl.DataFrame(rows, columns, orient="row", schema_overrides={"synset": pl.Int32})


_FORMATS = "Give the WordNet 3.0 Gloss Corpus: its folder, one of its merged XML files, or JSON Lines made from it."


def _identity(letter: str, terms: list[str], gloss: str) -> tuple[str, str, str]:
    """Offsets differ between copies of WordNet, so a synset is known by its first word and its gloss."""
    opening = "".join(filter(str.isalnum, gloss))[:30]
    return letter.replace("s", "a"), terms[0].replace("_", " ").partition("(")[0].lower(), opening


def _glosses(path: Path) -> Iterator[_Gloss]:
    file: IO[bytes] | gzip.GzipFile
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        if ".xml" in path.suffixes:
            for _, element in ET.iterparse(file):
                if element.tag == "synset":
                    yield _from_xml(element)
                    element.clear()
        else:
            for record in (json.loads(line) for line in file if line.strip()):
                tagged = [*record["tokens"], *record.get("collocations", [])]
                words = [(word.get("text", ""), word["keys"], word["tag"]) for word in tagged]
                yield _Gloss(record["id"][0], record["terms"], record["gloss"], words)


def _from_xml(synset: ET.Element) -> _Gloss:
    words = [
        ("".join(word.itertext()).strip(), [tag.attrib["sk"] for tag in word.findall("id")], word.get("tag", ""))
        for definition in synset.iter("def")
        for word in definition.iter()
        if word.tag in ("wf", "glob")
    ]
    terms = [term.text or "" for term in synset.iter("term")]
    return _Gloss(synset.attrib["pos"], terms, synset.findtext("gloss/orig", ""), words)
