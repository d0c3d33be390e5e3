// Draw the terms that are most often listed with a term.
// :param term => "English"
MATCH path = (:Kbuild:Noun {name: $term})-[edge:CO_OCCURS_WITH]-(:Kbuild:Noun)
RETURN path ORDER BY edge.count DESC LIMIT 25
