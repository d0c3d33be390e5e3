// Replace the properties that kbuild wrote, and no others.
UNWIND $properties AS properties
MATCH (node:Kbuild {key: properties.key})
FOREACH (name IN [name IN split(node.written, ' ') WHERE properties[name] IS NULL] | REMOVE node[name])
SET node += properties
