// The nouns with most direct hyponyms: a place to start exploring.
// :param limit => 20
MATCH (:Kbuild)-[:HYPONYM_OF]->(class)
RETURN class.name AS name, count(*) AS hyponyms
ORDER BY hyponyms DESC, name LIMIT $limit
