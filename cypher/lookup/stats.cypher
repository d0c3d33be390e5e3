// How much of everything there is.
CALL () {
  MATCH (node:Kbuild WHERE NOT node:KnowledgeBase)
  UNWIND [label IN labels(node) WHERE label <> 'Kbuild'] AS name
  RETURN 'nodes' AS kind, name, count(*) AS count
  UNION ALL
  MATCH (:Kbuild)-[edge]->()
  RETURN 'edges' AS kind, type(edge) AS name, count(*) AS count
  UNION ALL
  MATCH (:Kbuild)-[edge:HYPONYM_OF]->()
  RETURN 'taxonomy by source' AS kind, coalesce(edge.source, 'added in Neo4j') AS name, count(*) AS count
}
RETURN kind, name, count
ORDER BY kind = 'nodes' DESC, kind, count DESC, name
