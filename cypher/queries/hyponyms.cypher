// The kinds of a term, level by level, through edges that agree on each noun's sense. One row an edge.
// Give a threshold to use it in place of the filter's.
// :param term => "spice"
// :param depth => 3
// :param min_confidence => null
// :param min_lsa => null
MATCH (top:Kbuild:Noun {name: $term})
MATCH (header:Kbuild {key: 'KnowledgeBase:'})
WITH reduce(steps = [{noun: top, depth: 0}], depth IN range(1, $depth) | steps + COLLECT {
  UNWIND [step IN steps WHERE step.depth = depth - 1] AS step
  WITH step.noun AS parent, step.edge.hyponym_sense AS sense
  MATCH (noun:Noun)-[edge:HYPONYM_OF|MAYBE_HYPONYM_OF]->(parent)
  WHERE CASE WHEN coalesce($min_confidence, $min_lsa) IS NULL THEN edge:HYPONYM_OF
             ELSE edge.held IS NULL AND coalesce(edge.confidence, 1) >= coalesce($min_confidence, header.min_confidence)
                  AND (edge.source = 'user' OR coalesce(edge.filter_lsa, 1) >= coalesce($min_lsa, header.min_lsa)) END
    AND coalesce(edge.hypernym_sense = sense, true)
  RETURN DISTINCT {noun: noun, edge: edge, depth: depth}
}) AS steps
UNWIND steps[1..] AS step
WITH step.edge AS edge, min(step.depth) AS depth
RETURN startNode(edge).name AS name, endNode(edge).name AS parent, depth, edge.confidence AS confidence,
       edge.lsa AS lsa, edge.source AS source, edge.count AS count
ORDER BY depth, source = 'user' DESC, count DESC, confidence DESC, name, parent
