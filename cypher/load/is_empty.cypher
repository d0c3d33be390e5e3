// Whether replacing the whole database would lose nothing.
RETURN NOT EXISTS { MATCH (node) WHERE NOT (node:Kbuild AND node:KnowledgeBase) } AS empty
