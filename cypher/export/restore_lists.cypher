// Put back the empty lists, which the importer cannot tell from absent ones. `written` names what should be there.
MATCH (node:Kbuild)
CALL (node) {
  FOREACH (name IN [name IN split(node.written, ' ') WHERE node[name] IS NULL] | SET node[name] = [])
  WITH node
  MATCH (node)-[edge]->(:Kbuild)
  FOREACH (name IN [name IN split(edge.written, ' ') WHERE edge[name] IS NULL] | SET edge[name] = [])
} IN TRANSACTIONS OF 10000 ROWS
