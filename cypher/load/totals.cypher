// The size of the taxonomy.
RETURN COUNT { (:Kbuild:Noun) } AS nouns, COUNT { (:Kbuild)-[:HYPONYM_OF]->() } AS edges,
       COUNT { (:Kbuild)-[:MAYBE_HYPONYM_OF]->() } AS held_back
