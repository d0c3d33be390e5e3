// What is loaded already. A node that kbuild did not write counts as digest 0.
MATCH (node:Kbuild)
WHERE node.key IS NOT NULL AND NOT node:KnowledgeBase
RETURN collect(node.key) AS key, collect(coalesce(node.digest, 0)) AS digest
