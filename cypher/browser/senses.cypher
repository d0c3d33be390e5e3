// Draw a term's definitions, each with its genus and differentiae.
// :param term => "wine"
MATCH meaning = (:Kbuild:Noun {name: $term})-[:HAS_SENSE]->(sense:Kbuild:Sense)
OPTIONAL MATCH part = (sense)-[:GENUS|DIFFERENTIA]->(:Kbuild)
RETURN meaning, part LIMIT 60
