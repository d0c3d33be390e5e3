// Every edge from the nodes with these keys to another of kbuild's nodes.
UNWIND $keys AS key
MATCH (:Kbuild {key: key})-[edge]->(other:Kbuild)
RETURN collect([type(edge), key, other.key, properties(edge)]) AS rows
