// Draw what a term is a kind of, three levels up.
// :param term => "English"
MATCH (bottom:Kbuild:Noun {name: $term})
OPTIONAL MATCH path = (bottom)-[steps:HYPONYM_OF*1..3]->(:Kbuild:Noun)
WHERE all(i IN range(1, size(steps) - 1) WHERE coalesce(steps[i - 1].hypernym_sense = steps[i].hyponym_sense, true))
RETURN bottom, path ORDER BY length(path) LIMIT 40
