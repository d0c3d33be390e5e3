// Remove the space that a CSV export puts before text that a spreadsheet would take for a formula.
MATCH (node:Kbuild)
CALL (node) {
  FOREACH (name IN [name IN keys(node) WHERE toStringOrNull(node[name]) =~ '(?s) [=+@\t\r-].*'] |
    SET node[name] = substring(node[name], 1))
  WITH node
  MATCH (node)-[edge]->(:Kbuild)
  FOREACH (name IN [name IN keys(edge) WHERE toStringOrNull(edge[name]) =~ '(?s) [=+@\t\r-].*'] |
    SET edge[name] = substring(edge[name], 1))
} IN TRANSACTIONS OF 10000 ROWS
