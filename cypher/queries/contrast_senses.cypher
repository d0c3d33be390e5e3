// The senses of a term, each with what it inherits from: a glossary's genus, then WordNet's hierarchy.
// :param term => "wine"
// :param keys => []
WITH $keys + [$term, 'Word:' + toLower($term)] AS keys
UNWIND range(0, size(keys)) AS place
MATCH (found:Kbuild {key: coalesce(keys[place], 'Sense:' + $term)})
OPTIONAL MATCH (found)-[has:HAS_SENSE]->(listed)
WITH place, has, CASE WHEN found:Sense THEN found ELSE listed END AS sense
WHERE sense IS NOT NULL
WITH sense, min(place) AS place, min(coalesce(has.number, 1)) AS number
MATCH line = (sense) ((below {source: 'glossary'})-[:GENUS {position: 0}]->()){0,10} ()-[:KIND_OF]->{0,20}(ancestor)
WITH sense, place, number, ancestor, min(length(line)) AS height
RETURN sense.id AS sense, sense.pos AS pos, sense.source AS source, place, number,
       collect([ancestor.key, height]) AS ancestors
ORDER BY source, place, number, sense
