// The edges whose confidence is nearest to an even chance, and that nobody has decided on.
// :param limit => 20
MATCH (hyponym:Kbuild)-[edge:HYPONYM_OF|MAYBE_HYPONYM_OF]->(hypernym)
WHERE edge.source <> 'user' AND edge.held IS NULL
WITH hyponym, edge, hypernym
ORDER BY round(abs(edge.confidence - 0.5), 1), edge.count DESC, hyponym.count DESC, hyponym.name, hypernym.name LIMIT $limit
RETURN hyponym.name AS hyponym, hypernym.name AS hypernym, edge.confidence AS confidence,
       edge:HYPONYM_OF AS in_taxonomy, edge.source AS source, edge.example AS example, coalesce(edge.seeds, []) AS seeds
