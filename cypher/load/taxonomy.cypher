// The taxonomy's edges, to tell what a load gained and lost.
MATCH (hyponym:Kbuild)-[:HYPONYM_OF]->(hypernym:Kbuild)
RETURN collect(hyponym.key + ' ' + hypernym.key) AS pairs
