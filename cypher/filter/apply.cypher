// Move is-a edges to the side of the thresholds that they belong on. All their properties go with them.
// `filter_lsa` is the phase I cosine, or for an inferred edge the phase II score. An edge without one passes.
MATCH (hyponym:Kbuild)-[edge:HYPONYM_OF|MAYBE_HYPONYM_OF]->(hypernym:Kbuild)
WHERE edge.digest IS NOT NULL
WITH hyponym, edge, hypernym,
     CASE WHEN edge.held IS NULL AND (
       edge.source = 'user' OR (edge.confidence >= $min_confidence AND coalesce(edge.filter_lsa, 1) >= $min_lsa))
     THEN 'HYPONYM_OF' ELSE 'MAYBE_HYPONYM_OF' END AS wanted
WHERE type(edge) <> wanted
WITH collect([hyponym, edge, hypernym, wanted]) AS moves
UNWIND moves AS move
WITH move[0] AS hyponym, move[1] AS edge, move[2] AS hypernym, move[3] AS wanted
CALL (hyponym, edge, hypernym, wanted) {
  CREATE (hyponym)-[moved:$(wanted)]->(hypernym)
  SET moved = properties(edge)
  DELETE edge
} IN TRANSACTIONS OF 10000 ROWS
RETURN count(CASE wanted WHEN 'HYPONYM_OF' THEN 1 END) AS gained, count(CASE wanted WHEN 'MAYBE_HYPONYM_OF' THEN 1 END) AS lost
