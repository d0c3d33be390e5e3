// The nouns whose LSA vectors are nearest to a term's. Neo4j's function gives (1 + cosine) / 2.
// :param term => "clove"
// :param min_count => 3
// :param limit => 15
MATCH (noun:Kbuild:Noun {name: $term})
WITH noun, noun.lsa_vector AS vector WHERE vector IS NOT NULL
MATCH (other:Kbuild:Noun)
WHERE other.count >= $min_count AND other <> noun
WITH other, 2 * vector.similarity.cosine(vector, other.lsa_vector) - 1 AS cosine WHERE cosine IS NOT NULL
RETURN other.name AS name, round(cosine, 3) AS lsa
ORDER BY lsa DESC, name LIMIT $limit
