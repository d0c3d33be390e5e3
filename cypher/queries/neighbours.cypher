// The nouns that are most often listed with a term. `kbuild neighbours` goes on from these, with expand/neighbours.
// :param term => "clove"
// :param limit => 25
MATCH (:Kbuild:Noun {name: $term})-[edge:CO_OCCURS_WITH]-(other)
RETURN other.name AS name, edge.count AS count
ORDER BY count DESC, name LIMIT $limit
