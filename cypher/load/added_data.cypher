// A row if any node, label, edge or property is a user's.
MATCH (node)
WHERE NOT (node:Kbuild AND node:KnowledgeBase)
WITH DISTINCT node.written AS written, keys(node) AS names, size(labels(node)) AS labels
WHERE written IS NULL OR labels <> 2 OR any(name IN names WHERE NOT name IN split(written, ' ') + 'written')
RETURN true AS added LIMIT 1
UNION ALL
MATCH ()-[edge]->()
WITH DISTINCT edge.written AS written, keys(edge) AS names
WHERE written IS NULL OR any(name IN names WHERE NOT name IN split(written, ' ') + 'written')
RETURN true AS added LIMIT 1
