// The edges of some types that are loaded already. A user's own edges have no digest.
MATCH (:Kbuild)-[edge]->(:Kbuild)
WHERE type(edge) IN $types
RETURN collect(edge.digest) AS digest
