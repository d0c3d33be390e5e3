import pytest

from kbuild.definitions.parsing import parser_for
from kbuild.definitions.reading import read
from kbuild.definitions.terms import terms_of
from kbuild.model import GlossaryEntry
from kbuild.runtime.resources import spacy_model

# Each synset: its words, its hypernym, its count in SemCor, and its gloss. A word's senses are numbered in this order.
NOUNS = {
    "food": ("food", None, 20, "a substance that nourishes the body"),
    "beverage": ("beverage drink", "food", 30, 'a liquid suitable for drinking; "may I offer you a beverage?"'),
    "alcohol": ("alcohol", "beverage", 2, "a beverage that intoxicates"),
    "wine": ("wine vino", "alcohol", 9, "fermented juice (of grapes especially)"),
    "cider": ("cider", "alcohol", 1, "fermented juice of apples"),
    "tea": ("tea", "beverage", 5, "a hot beverage made from leaves"),
    "juice": ("juice", "food", 4, "the liquid part of a fruit"),
    "grape": ("grape", "food", 3, "a purple fruit that grows in clusters"),
    "colour": ("color", None, 8, "a visual attribute of things"),
    "wine colour": ("wine", "colour", 0, "a dark red color"),
    "scarlet": ("scarlet", "colour", 0, "a bright red color"),
}
OTHERS = {
    "verb": ("v", 2, "stroll", "walk slowly in a park"),
    "adj": ("a", 3, "winged", "having wings"),
    "adv": ("r", 4, "hastily", "in a hurried manner"),
}


@pytest.fixture(scope="session")
def wordnet_folder(tmp_path_factory):
    """A few synsets in the format of WordNet's database files."""
    folder = tmp_path_factory.mktemp("wordnet")
    offsets = {name: f"{number:08}" for number, name in enumerate(NOUNS, 1)}
    lines, index = ["  1 The licence is indented."], []
    for name, (words, hypernym, count, gloss) in NOUNS.items():
        listed = " ".join(f"{word} 0" for word in words.split())
        pointers = f"001 @ {offsets[hypernym]} n 0000" if hypernym else "000"
        lines.append(f"{offsets[name]} 13 n {len(words.split()):02x} {listed} {pointers} | {gloss}")
        for place, word in enumerate(words.split()):
            earlier = sum(line.startswith(f"{word}%") for line in index)
            index.append(f"{word}%1:13:{earlier:02}:: {offsets[name]} {earlier + 1} {0 if place else count}")
    (folder / "data.noun").write_text("\n".join(lines))
    for ending, (letter, digit, word, gloss) in OTHERS.items():
        (folder / f"data.{ending}").write_text(f"00000001 00 {letter} 01 {word} 0 000 | {gloss}")
        index.append(f"{word}%{digit}:00:00:: 00000001 1 0")
    (folder / "index.sense").write_text("\n".join(index))
    return folder


@pytest.fixture(scope="session")
def reading_of():
    """Reads one entry of a glossary."""

    def reading(term, definition, pos=None):
        [found] = terms_of([GlossaryEntry(term, definition, pos)])
        return read([found.definition], parser_for(spacy_model()))[0]

    return reading
