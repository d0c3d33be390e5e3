// Create a batch of edges of one type. They are known to be new, so there is no MERGE.
UNWIND range(0, size($properties) - 1) AS row
MATCH (start:Kbuild {key: $start[row]})
MATCH (end:Kbuild {key: $end[row]})
CREATE (start)-[edge:$($name)]->(end)
SET edge = $properties[row]
