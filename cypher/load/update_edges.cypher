// Replace the properties that kbuild wrote. Neo4j may reuse an element id, so the old digest must match too.
UNWIND range(0, size($properties) - 1) AS row
MATCH (:Kbuild)-[edge]->()
WHERE elementId(edge) = $element[row] AND edge.digest = $old[row]
WITH edge, $properties[row] AS properties
FOREACH (name IN [name IN split(edge.written, ' ') WHERE properties[name] IS NULL] | REMOVE edge[name])
SET edge += properties
