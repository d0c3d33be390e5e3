// Draw the kinds of a term, two levels down.
// :param term => "language"
MATCH (top:Kbuild:Noun {name: $term})
OPTIONAL MATCH path = (:Kbuild:Noun)-[steps:HYPONYM_OF*1..2]->(top)
WHERE size(steps) = 1 OR coalesce(steps[0].hypernym_sense = steps[1].hyponym_sense, true)
RETURN top, path ORDER BY length(path), steps[0].confidence DESC LIMIT 40
