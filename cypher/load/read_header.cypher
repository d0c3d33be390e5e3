// Whose graph this is, and whether its load finished.
MATCH (header:Kbuild {key: 'KnowledgeBase:'})
RETURN properties(header) AS header
