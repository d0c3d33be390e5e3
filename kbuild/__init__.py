"""Build a taxonomy in Neo4j from English documents and glossaries."""
