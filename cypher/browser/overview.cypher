// Draw the five terms that have the most kinds, each with its surest ones.
MATCH (:Kbuild:Noun)-[:HYPONYM_OF]->(top:Kbuild:Noun)
WITH top, count(*) AS kinds ORDER BY kinds DESC, top.name LIMIT 5
CALL (top) {
  MATCH path = (:Kbuild:Noun)-[edge:HYPONYM_OF]->(top)
  RETURN path ORDER BY edge.confidence DESC LIMIT 8
}
RETURN path
