// One page of the keys of all kbuild's nodes, in order.
MATCH (node:Kbuild)
WHERE node.key > $after
WITH node.key AS key ORDER BY key LIMIT $size
RETURN collect(key) AS rows
