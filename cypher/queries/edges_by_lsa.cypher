// Stated pairs ranked by their LSA cosine, as in the paper.
// :param min_lsa => 0.15
// :param limit => 100
MATCH (hyponym:Kbuild)-[edge:HYPONYM_OF {source: 'pattern'}]->(hypernym)
WHERE edge.lsa >= $min_lsa
RETURN hyponym.name AS hyponym, hypernym.name AS hypernym, edge.lsa AS lsa, edge.confidence AS confidence
ORDER BY lsa DESC, hyponym, hypernym LIMIT $limit
