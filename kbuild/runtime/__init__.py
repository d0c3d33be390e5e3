"""Everything that kbuild downloads or starts: workers, models, Java and Neo4j."""
