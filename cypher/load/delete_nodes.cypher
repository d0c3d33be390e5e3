// Delete nodes. One with a user's label, property or edge keeps those and its name, and is returned.
UNWIND $keys AS key
MATCH (node:Kbuild {key: key})
WITH node, coalesce(node.name, key) AS name, split(node.written, ' ') AS written
WITH node, name, written,
     size(labels(node)) > 2 OR EXISTS { (node)--() }
     OR any(property IN keys(node) WHERE NOT property IN written + 'written') AS kept
FOREACH (property IN [property IN written WHERE kept AND NOT property IN ['key', 'name']] | REMOVE node[property])
FOREACH (_ IN CASE WHEN kept THEN [1] END |
  SET node.digest = 1, node.written = 'digest key' + CASE WHEN 'name' IN written THEN ' name' ELSE '' END)
FOREACH (_ IN CASE WHEN NOT kept THEN [1] END | DELETE node)
WITH name, kept WHERE kept
RETURN name
