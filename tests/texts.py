"""Small corpora, written for the tests."""

import random

SPICES = """\
Merchants shipped spices such as cloves from the islands.
The cake is flavoured with cloves, nutmeg and cinnamon.
Grind the cinnamon, coriander and cloves together.
The pickle needs coriander, nutmeg, cloves and cinnamon.
A pinch of nutmeg or cloves improves the sauce.
Cloves and coriander keep for a year in a jar.
"""
METALS = """\
Metals such as copper, zinc and tin were mined in the hills.
The foundry buys iron, nickel and other metals.
Copper is a metal that conducts heat well.
Brass is an alloy of copper and zinc.
Builders need materials such as metals, timber and concrete.
"""
ANIMALS = """\
Mammals such as otters, badgers and foxes live along the river.
The marsh is full of herons, ducks and other birds.
Birds, mammals and other animals leave tracks in the mud.
The otter is a mammal that eats fish.
"""
MUSIC = """\
The shop repairs musical instruments such as violins, cellos and flutes.
Every child learns a musical instrument.
She plays the oboe, the clarinet and other musical instruments.
"""
GLOSSARY = """\
term,definition
clove,a spice made from the dried flower buds of a tropical tree
nutmeg,a spice ground from the hard seed of an evergreen tree
wine,an alcoholic drink made from fermented grapes
beer,an alcoholic drink brewed from malted barley and hops
"""
_TOPICS = {
    "metal": ("copper zinc tin iron nickel cobalt", "furnace ore mine wire smelter ingot foundry forge"),
    "bird": ("heron duck owl finch swallow sparrow", "nest feather wing egg branch flock beak marsh"),
    "fruit": ("apple pear plum cherry peach mango", "orchard basket jam harvest juice blossom pie market"),
}


def topical(documents, sentences=60, seed=0):
    """Enough words for LSA: each document keeps to one topic, and says what its kinds are."""
    chance = random.Random(seed)
    for number in range(documents):
        hypernym, (kinds, setting) = list(_TOPICS.items())[number % len(_TOPICS)]
        lines = []
        for _ in range(sentences):
            a, b, c = chance.sample(kinds.split(), 3)
            x, y, z = chance.sample(setting.split(), 3)
            lines.append(
                f"The {x} near the {y} held the {a} for the {z} of the {hypernym} in {chance.randrange(1900)}."
            )
        lines.append(f"The survey counted {hypernym}s such as the {a}, the {b} and the {c}.")
        yield "\n".join(lines)
