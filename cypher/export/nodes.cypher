// The labels and properties of the nodes with these keys.
UNWIND $keys AS key
MATCH (node:Kbuild {key: key})
RETURN collect([labels(node), properties(node)]) AS rows
